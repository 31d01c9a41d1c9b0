/** The seam between core and a coding agent. An adapter is the only code that knows its host. This type is not public. */

import type { Env, Files, Host } from './api/context';
import type { Input } from './api/input';
import type { Fields, Reducer, Todo, TranscriptEvent } from './api/transcript';
import type { Launch } from './runner/programs';
import type { Derive } from './state/derive';

export interface ParsedInput {
  input: Input;
  /** A short cause, when some or all of the input was unusable. */
  problem: string | null;
  /** All that the host sent. `null` when the text was not a whole JSON object. */
  fields: Fields | null;
}

export type BoundedScope = Exclude<Reducer<unknown>['scope'], 'session'>;

/** How to read a host's transcripts, which hold one JSON record to a line. */
export interface TranscriptFormat {
  /** Raise it when a record comes to give other events: every saved state is then rebuilt. */
  version: number;
  /**
   * What one record means. It depends on no other record, so reading can start at any line. An event that opens a
   * scope is always the first of its record.
   */
  eventsOf(record: Fields): TranscriptEvent[];
  /** Bytes that every line which opens a scope holds, and bytes that none does. They spare parsing the others. */
  marks: Record<BoundedScope | 'never', string>;
}

/** All that an adapter may look at. What it reads through these is noted, so that an unchanged answer can be reused. */
export interface HostSources {
  input: Input;
  env: Env;
  files: Files;
  derive: Derive;
}

/** One window of a host, as it is at this moment. Nothing is read until it is asked for. */
export interface HostWindow {
  /** What segments see. */
  host: Omit<Host, 'otherWindows'>;
  /** The cells of a row that the host shows, in a terminal of this width. */
  cellsOf(columns: number): number;
  /** It draws true colour as it is, where the terminal can. */
  keepsTruecolor(): boolean;
  /** It writes its own times as `2:05 PM`. */
  isHour12(): boolean;
  subagentFiles(): string[];
  /** When the background work with this transcript last wrote to it. */
  lastWriteOf(logId: string): number | null;
  /** The transcript of its requests outside the conversation, such as that for a compaction's summary. */
  sideCallsFile(): string | null;
  /** The task list, given the one that the transcript shows. `isShared` when agents may have changed it. */
  tasks(fromTranscript: Todo[], list: { isShared: boolean; team: string | null }): Todo[];
}

export interface HostAdapter {
  parseInput(rawInput: string): ParsedInput;
  /** The input without what moves on by itself, so that it is equal at all the refreshes of an idle window. */
  withoutClock(rawInput: string): string;
  transcript: TranscriptFormat;
  /** The most rows that it draws. */
  maxRows: number;
  models: {
    nameOf(id: string): string;
    /** One model has many ids. */
    isSame(first: string, second: string): boolean;
  };
  /** Runs a command line in the shell that the host uses for its own. */
  inShell(line: string, env: Env): Launch;
  open(sources: HostSources): HostWindow;
}

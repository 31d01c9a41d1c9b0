/** What each host's folder provides. Core draws through `HostAdapter`; the rest is for the engine and the commands. */
import type { Fields, Files, HostStatus, Input } from '@statusline-kit/core';
import type { Env, HostAdapter } from '@statusline-kit/core/internal';
import type { HostShell } from './shell';

export interface KnownHost {
  /** As `--host` takes it. It is also the name of the host's own command. */
  name: string;
  title: string;
  /** The variable in which it gives its process id. */
  pidVariable: string;
  /** Its folder, for a host whose folders all share one state folder. Each has its own install. */
  homeOf?(env: Env): string;
  /** Where its input has the session's id. */
  sessionField: string;
  /** It sets `COLUMNS`. For any other host, the engine measures the terminal. */
  setsColumns: boolean;
  /** The build leaves these two out of the bundles that never use them. They are `./adapter` and `./setup`. */
  adapter: Adapter;
  setup: Setup;
  /** For a host that names a session with the words of its prompt. Such a name is never stored, but read when it is shown. */
  promptNames?: {
    /** The host's input without it. */
    strip(fields: Fields): Fields;
    read(session: { id: string; transcript: string }, files: Files): string | null;
  };
  /** A window's status from outside it, where the host keeps that in a file. */
  statusOf?(window: { pid: number; sessionId: string }, env: Env, files: Files): HostStatus | null;
  /** For a host that asks a server for its line, and runs no command. It resolves when the host has gone. */
  serve?(draw: DrawFrame): Promise<void>;
}

/** Has the window's engine draw, starting one if need be. It gives the painted rows, and never rejects. */
export type DrawFrame = (request: { rawInput: string; env: Env; cwd: string }) => Promise<string>;

export interface Adapter extends HostAdapter {
  /**
   * Gives the function that adds to each refresh's input what the host says elsewhere, such as where the transcript is.
   * `earlierPathOf` is where an earlier engine found that.
   */
  completeInputs?(earlierPathOf: (sessionId: string) => unknown): (input: Input, env: Env) => Input;
  /** The transcripts of a session's subagents, where they have their own. */
  subagentFilesOf?(transcript: string, files: Files): string[];
}

/** One thing that `doctor` found. Whatever is not fine says what to do next. */
export type Finding =
  | { level: 'ok'; text: string; details?: readonly string[] }
  | { level: 'warning' | 'broken'; text: string; details?: readonly string[]; next: string };

/** The part of a settings file that sets the status line. It is handled as JSON text, whatever the file's syntax. */
export interface SettingsSyntax {
  /** What stands for a file that is missing or blank. */
  empty: string;
  /** `null` when the file sets none. It throws the cause when the text is not settings. */
  read(text: string): string | null;
  /** Sets it, or with `null` removes it. Every other character stays. */
  write(text: string, statusLine: string | null): string;
  /** A value as `write` takes it, laid out as the file is. */
  format(text: string, value: unknown): string;
  /** The command line that it runs. */
  commandOf(statusLine: string | null): string | null;
  /** What a person would type into the file to set it. */
  byHand(value: unknown): string;
}

/** What `install` knows when it asks for the host's setting. */
export interface Installing {
  env: Env;
  /** The user's whole settings file. */
  text: string;
  /** Its status line now. */
  current: unknown;
  /** That is ours already. */
  isUpgrade: boolean;
  /** The command line that draws a frame for this host. */
  commandIn(shell: HostShell): string;
  /** The program and the arguments that run the host's `serve`. */
  server: readonly string[];
}

/** What `doctor` knows when it asks what stands in the way. */
export interface Examining {
  projectDir: string;
  env: Env;
  /** What the host sent last, in any session. */
  lastInput: Input | null;
  showsOurs(command: string | null): boolean;
  /** A path as it is shown. */
  shown(path: string): string;
  /** The step that installs it again. */
  reinstall: string;
}

export interface Setup {
  settingsFile(env: Env): string;
  syntax: SettingsSyntax;
  /** The value that makes ours the status line. */
  statusLine(installing: Installing): unknown;
  /** What `install` says once it has changed the settings: when the line shows, and anything else worth knowing. */
  afterInstall: readonly string[];
  /** What, beyond a user's file that does not run us, would blank the line or leave it old. */
  check(examining: Examining): Finding[];
  /** The table of variables that the user's settings add to the command's environment. */
  addedEnv?(text: string): unknown;
  /** What it would send in a session like this one. Previews and `doctor` draw it. */
  sampleInput(session: Input): Fields;
}

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { TranscriptEvent } from '@statusline-kit/core';
import { scanTranscript } from '@statusline-kit/core/transcript';

export interface Table {
  session: string;
  events: unknown[];
  turns: { outcome: string }[];
}

/** One person's sessions: the first 70% are their history, and the rest are scored. */
export interface Person {
  owner: string;
  learn: Table[];
  replay: Table[];
}

/** A glance at a running turn, when the transcript had `lines` lines. Times are in seconds. */
export interface Checkpoint {
  id: string;
  lines: number;
  at: number;
  elapsed: number;
  truth: number;
}

export interface Prediction {
  eta: number;
  lo?: number;
  hi?: number;
}

export interface Figures {
  logError: number;
  within2: number;
  within3: number;
  coverage: number;
  width: number;
}

interface Scorer {
  loadTables(folder: string): unknown;
  split(tables: unknown, truth: 'work'): Person[];
  visibleTimes(events: unknown[]): number[];
  checkpointsOf(
    owner: string,
    table: Table,
    turn: unknown,
    protocol: 'glance',
    visible: number[],
  ): Checkpoint[];
  listCheckpoints(people: Person[]): Checkpoint[];
  predict(people: Person[], points: Checkpoint[], baseline: string): Map<string, Prediction>;
  score(points: Checkpoint[], predictions: Map<string, Prediction>): Figures;
}

interface Expander {
  EPOCH: number;
  expandSession(table: Table): string[];
}

export interface Corpus {
  people: Person[];
  scorer: Scorer;
  /** The wall-clock time of table time 0. */
  epoch: number;
  /** Writes a table out as a transcript, and reads it back as the product would. */
  scan(table: Table, onEvent: (event: TranscriptEvent, line: number) => void): void;
}

/** Opens a folder of timing tables, with the `score.mjs` and `expand.mjs` that lie beside it. */
export async function openCorpus(folder: string | undefined, usage: string): Promise<Corpus> {
  if (folder === undefined) {
    console.error(`Name the folder of timing tables: ${usage}`);
    process.exit(2);
  }
  const beside = (file: string): string => pathToFileURL(resolve(folder, '..', file)).href;
  const scorer: Scorer = await import(beside('score.mjs'));
  const expander: Expander = await import(beside('expand.mjs'));
  const scratch = mkdtempSync(join(tmpdir(), 'eta-tables-'));
  process.on('exit', () => rmSync(scratch, { recursive: true }));
  return {
    people: scorer.split(scorer.loadTables(folder), 'work'),
    scorer,
    epoch: expander.EPOCH,
    scan(table, onEvent) {
      const file = join(scratch, 'session.jsonl');
      writeFileSync(file, `${expander.expandSession(table).join('\n')}\n`);
      scanTranscript(file, onEvent);
    },
  };
}

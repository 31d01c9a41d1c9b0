import type { Condition, Config, Display } from '@statusline-kit/core';

/** A segment as a data config lists it. */
export interface Entry {
  use: string;
  when?: Condition;
  priority?: number;
  display?: Display;
  [option: string]: unknown;
}

/** A config that is all data. */
export interface DataConfig extends Omit<Config, 'lines'> {
  lines: Entry[][];
}

/** What became of one widget. */
export interface Outcome {
  type: string;
  /** The segment or setting that carries it. */
  as: string | null;
  /** What differs. */
  note: string | null;
}

export function addNote(outcome: Outcome, note: string): void {
  outcome.note = outcome.note ? `${outcome.note} ${note}` : note;
}

/** Text as it is written in a `display.format`. */
export function literal(text: string): string {
  return text.replace(/[{}]/g, '$&$&');
}

import type { MessagePartId, PartId } from './figures';

export type Label = readonly [full: string, short: string];

/** The phrases that the bar takes from a language. The mod cannot import core's entry, so their shape is stated here. */
export interface Words {
  parts: Record<PartId | Exclude<MessagePartId, `tool:${string}`> | 'used' | 'unsorted', Label>;
  results(tool: string): string;
  more(count: number): string;
  of: string;
  compactsAt(tokens: string): Label;
  window(tokens: string): string;
}

export interface ReportWords {
  unmeasured: string;
  largest: string;
  items: Readonly<Record<string, string>>;
  inputOf(tool: string): string;
  imageOf(tool: string): string;
  ago(time: string): string;
  room: string;
  overTurnsFit(count: number): string;
  turnsFit(count: number): string;
  inWindow(turnsFit: string): string;
  beforeCompaction(turnsFit: string): string;
  pace(tokens: string): string;
}

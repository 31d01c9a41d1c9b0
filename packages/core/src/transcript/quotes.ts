/** A saved state holds no text that its reducer quotes, only where in the transcript to read that text again. */
import { isFields } from '../api/fields';
import type { Reducer } from '../api/transcript';
import type { TranscriptFile } from './file';
import { eventsAt, type Line } from './lines';

/** Past this many, the places of texts that the state has let go are forgotten. */
const MAX_PLACES = 2000;

/** The offset of a line, and which of that line's quotes is meant. */
type Place = [start: number, index: number];

/** Where each quoted text was found. */
export type Places = Map<string, Place>;

function quotesIn(events: Line['events'], reducer: Reducer<unknown>): string[] {
  return events.flatMap((event) => reducer.quotes?.(event) ?? []);
}

/** Adds the quotes of lines that have just been folded into `state`. */
export function notePlaces(places: Places, lines: Line[], reducer: Reducer<unknown>, state: unknown): void {
  for (const { start, events } of lines) {
    for (const [index, text] of quotesIn(events, reducer).entries()) places.set(text, [start, index]);
  }
  if (places.size <= MAX_PLACES) return;
  const kept = new Set<unknown>();
  JSON.stringify(state, (_, value: unknown) => {
    kept.add(value);
    return value;
  });
  for (const text of places.keys()) if (!kept.has(text)) places.delete(text);
}

/** The state as JSON, with a place for each quoted text. */
export function withoutQuotes(state: unknown, places: Places): string {
  if (places.size === 0) return JSON.stringify(state);
  return JSON.stringify(state, (_, value: unknown) =>
    typeof value === 'string' && places.has(value) ? { $quote: places.get(value) } : value,
  );
}

/** Undoes `withoutQuotes`. `null` when a text is no longer at its place. */
export function withQuotes(
  json: string,
  file: TranscriptFile,
  reducer: Reducer<unknown>,
): { state: unknown; places: Places } | null {
  const places: Places = new Map();
  if (!reducer.quotes) return { state: JSON.parse(json), places };
  const lines = new Map<number, string[]>();
  let isWhole = true;
  const state: unknown = JSON.parse(json, (_, value: unknown) => {
    if (!isFields(value) || !Array.isArray(value.$quote)) return value;
    const [start, index] = value.$quote;
    const quotes = lines.get(start) ?? quotesIn(eventsAt(file, start), reducer);
    lines.set(start, quotes);
    const text = quotes[index];
    if (text === undefined) isWhole = false;
    else places.set(text, [start, index]);
    return text;
  });
  return isWhole ? { state, places } : null;
}

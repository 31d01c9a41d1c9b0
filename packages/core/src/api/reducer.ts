import type { Reducer } from './transcript';

/** Gives a transcript reducer its types. Pass the result to `transcript.reduce` in a segment's `load`. */
export function defineReducer<State>(reducer: Reducer<State>): Reducer<State> {
  return reducer;
}

import { defineReducer } from '@statusline-kit/core';

/** Tokens, and the time that the model took over them. */
export interface Totals {
  input: number;
  output: number;
  ms: number;
}

interface Reply {
  id: string;
  input: number;
  output: number;
  startedAt: number;
  endedAt: number;
}

export interface Replies {
  /** When the model was last given something to answer: a prompt or a tool's result. */
  askedAt: number | null;
  /** The model that gave all the replies below. */
  model: string | null;
  /** The latest ones, oldest first. */
  recent: Reply[];
  /** The sum of all the others. */
  earlier: Totals;
}

/** The longest stretch that can be asked for, and more replies than fit in it. */
export const MAX_WINDOW_S = 300;
const MAX_RECENT = 300;

const NO_TOTALS: Totals = { input: 0, output: 0, ms: 0 };

function add(totals: Totals, { input, output, startedAt, endedAt }: Reply): Totals {
  return { input: totals.input + input, output: totals.output + output, ms: totals.ms + endedAt - startedAt };
}

/** Times each reply from the record that it answers to its own last block, so tools and pauses do not count. */
export const repliesReducer = defineReducer<Replies>({
  name: 'replies',
  version: 3,
  scope: 'session',
  initial: () => ({ askedAt: null, model: null, recent: [], earlier: NO_TOTALS }),
  step(state, event) {
    if (event.at === null || event.isSubagent) return state;
    if (event.isInput) state.askedAt = event.at;
    if (event.type !== 'message' || !event.usage || state.askedAt === null) return state;
    if (event.model !== state.model)
      Object.assign(state, { model: event.model, recent: [], earlier: NO_TOTALS });
    const { input, output } = event.usage;
    const last = state.recent.at(-1);
    if (last?.id === event.id) {
      Object.assign(last, { input, output, endedAt: Math.max(last.endedAt, event.at) });
      return state;
    }
    // A reply that carries on from another, or that the host writes again, has no time before that one's end.
    const startedAt = Math.max(state.askedAt, last?.endedAt ?? 0);
    if (event.at <= startedAt) return state;
    state.recent.push({ id: event.id, input, output, startedAt, endedAt: event.at });
    state.earlier = state.recent.splice(0, state.recent.length - MAX_RECENT).reduce(add, state.earlier);
    return state;
  },
});

/** The totals since the model last changed, or of the replies that ended within `windowS` of the latest. */
export function totalsIn({ recent, earlier }: Replies, windowS: number): Totals {
  if (windowS === 0) return recent.reduce(add, earlier);
  const since = (recent.at(-1)?.endedAt ?? 0) - windowS * 1000;
  return recent.filter(({ endedAt }) => endedAt >= since).reduce(add, NO_TOTALS);
}

import { type Content, defineSegment, type Text } from '@statusline-kit/core';

export type CostOptions = {
  duration: boolean;
  lines: boolean;
};

/** The data of `cost`. `null` is unknown. */
export interface CostData {
  usd: number | null;
  /** How long the session has been open. */
  durationS: number | null;
  /** The lines that Claude has added and removed in the session. */
  added: number | null;
  removed: number | null;
}

const defaults: CostOptions = { duration: false, lines: false };

/** The session's cost, as Claude Code reckons it: `$0.42`. */
export const cost = defineSegment({
  name: 'cost',
  description: "The session's cost, duration and lines changed",
  keywords: ['money', 'price', 'dollars', 'usd', 'spend', 'duration'],
  defaults,
  schema: {
    duration: { description: 'Shows how long the session has been open.' },
    lines: { description: 'Shows the lines that Claude has added and removed.' },
  },
  fields: {
    usd: "The session's cost",
    durationS: 'Seconds that the session has been open',
    added: 'Lines that Claude has added',
    removed: 'Lines that Claude has removed',
  },
  priority: 50,
  pure: true,
  load: ({ input: { cost: totals } }): CostData => ({
    usd: totals.total_cost_usd,
    durationS: totals.total_duration_ms === null ? null : totals.total_duration_ms / 1000,
    added: totals.total_lines_added,
    removed: totals.total_lines_removed,
  }),
  value: ({ data }): number | null => data.usd,
  render({ data, options, format }): Content {
    if (data.usd === null) return null;
    const { durationS, added, removed } = data;
    const usd = format.usd(data.usd);
    const duration: Text = options.duration &&
      durationS !== null && {
        text: ` ${format.duration(durationS * 1000, { smallest: 'minute' })}`,
        role: 'muted',
      };
    const lines: Text = options.lines && [
      added ? { text: ` +${added}`, role: 'ok' } : null,
      removed ? { text: ` -${removed}`, role: 'danger' } : null,
    ];
    return { forms: [[usd, duration, lines], [usd, duration], usd] };
  },
});

import { type Content, defineSegment, type Text } from '@statusline-kit/core';

export interface CostOptions {
  /** Shows how long the session has been open. Default false. */
  duration: boolean;
  /** Shows the lines that Claude has added and removed in the session. Default false. */
  lines: boolean;
}

const defaults: CostOptions = { duration: false, lines: false };

/** The session's cost, as Claude Code reckons it: `$0.42`. */
export const cost = defineSegment({
  name: 'cost',
  defaults,
  priority: 50,
  ttlMs: 3_600_000,
  load: ({ input }): { usd: number | null } => ({ usd: input.cost.total_cost_usd }),
  value: ({ data }): number | null => data.usd,
  render({ data, input, options, format }): Content {
    if (data.usd === null) return null;
    const { total_duration_ms: ms, total_lines_added: added, total_lines_removed: removed } = input.cost;
    const usd = format.usd(data.usd);
    const duration: Text = options.duration &&
      ms !== null && { text: ` ${format.duration(ms, { smallest: 'minute' })}`, role: 'muted' };
    const lines: Text = options.lines && [
      added ? { text: ` +${added}`, role: 'ok' } : null,
      removed ? { text: ` -${removed}`, role: 'danger' } : null,
    ];
    return { forms: [[usd, duration, lines], [usd, duration], usd] };
  },
});

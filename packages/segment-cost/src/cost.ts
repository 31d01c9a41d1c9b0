import { type Content, defineSegment, type Span, type View } from '@statusline-kit/core';

const WORDS = {
  credits: (amount: string): string => `${amount} ${amount === '1' ? 'credit' : 'credits'}`,
  premiumRequests: (amount: string): string => `${amount} premium req`,
};

export type CostOptions = {
  duration: boolean;
  lines: boolean;
};

/** The data of `cost`. `null` is unknown. */
export interface CostData {
  usd: number | null;
  /** What the host charges in units of its own. */
  credits: number | null;
  premiumRequests: number | null;
  /** How long the session has been open. */
  durationS: number | null;
  /** The lines that Claude has added and removed in the session. */
  added: number | null;
  removed: number | null;
}

const defaults: CostOptions = { duration: false, lines: false };

/** A host sends zero for a unit that the user's plan does not have, so that takes no room. */
function chargesOf({ data, format, words }: View<CostData, CostOptions, typeof WORDS>): string[] {
  const amountOf = (units: number): string =>
    units < 0.005 ? '<0.01' : String(Number(units.toFixed(units < 100 ? 2 : 0)));
  return [
    ...(data.usd === null ? [] : [format.usd(data.usd)]),
    ...(data.credits ? [words.credits(amountOf(data.credits))] : []),
    ...(data.premiumRequests ? [words.premiumRequests(amountOf(data.premiumRequests))] : []),
  ];
}

function spaced(parts: Span[]): Span[] {
  return parts.map((part, at) => (at > 0 ? { ...part, text: ` ${part.text}` } : part));
}

/** The session's cost, as the host reckons it: `$0.42`, or `12.5 credits`. */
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
    credits: 'The credits that it has used, on a host that charges those',
    premiumRequests: 'The same for premium requests',
    durationS: 'Seconds that the session has been open',
    added: 'Lines that Claude has added',
    removed: 'Lines that Claude has removed',
  },
  priority: 50,
  words: WORDS,
  pure: true,
  load: ({ input: { cost: totals } }): CostData => ({
    usd: totals.total_cost_usd,
    credits: totals.total_credits,
    premiumRequests: totals.total_premium_requests,
    durationS: totals.total_duration_ms === null ? null : totals.total_duration_ms / 1000,
    added: totals.total_lines_added,
    removed: totals.total_lines_removed,
  }),
  value: ({ data }): number | null => data.usd,
  render(view): Content {
    const { data, options, format } = view;
    const { durationS, added, removed } = data;
    const [first, ...others] = chargesOf(view);
    const time =
      options.duration && durationS !== null && format.duration(durationS * 1000, { smallest: 'minute' });
    const charges: Span[] = first === undefined ? [] : [{ text: [first, ...others].join(', ') }];
    const duration: Span[] = time ? [{ text: time, role: 'muted' }] : [];
    const lines: Span[] = [];
    if (options.lines && added) lines.push({ text: `+${added}`, role: 'ok' });
    if (options.lines && removed) lines.push({ text: `-${removed}`, role: 'danger' });
    const forms = [
      [...charges, ...duration, ...lines],
      [...charges, ...duration],
      first ? [{ text: first }] : [],
    ];
    return { forms: forms.filter((parts) => parts.length > 0).map(spaced) };
  },
});

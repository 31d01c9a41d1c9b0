import type { Display } from '../api/segment';
import { withAttached } from './attach';

/** What a segment asks of its row. */
export interface Claim extends Pick<Display, 'attach'> {
  priority: number;
  /** The cells that each of its forms takes, in the order it prefers them. */
  widths: readonly number[];
  labelWidth: number;
}

export interface Grant<C> {
  claim: C;
  /** An index into the claim's `widths`. */
  form: number;
  hasLabel: boolean;
}

/**
 * Shares out a row. Labels go first, then segments shrink, then they leave: each time from the lowest priority
 * up, and from the right among equals. Attached ones leave with their neighbour. The last one always stays, so `spare` is negative when it must be cut.
 *
 * @param overhead The cells that separators and padding take when just these claims are shown.
 */
export function fit<C extends Claim>(
  claims: readonly C[],
  room: number,
  overhead: (shown: readonly C[]) => number,
): { grants: Grant<C>[]; spare: number } {
  let ranked = claims.toSorted((a, b) => b.priority - a.priority);
  const narrowest = (claim: C): number => Math.min(...claim.widths);
  const spareWith = (shown: C[]): number =>
    shown.reduce((left, claim) => left - narrowest(claim), room - overhead(shown));

  let spare = spareWith(ranked);
  while (spare < 0 && ranked.length > 1) {
    const free = ranked.filter(({ attach }) => !attach);
    const staying = withAttached(claims, (claim) => ranked.includes(claim) && claim !== free.at(-1));
    ranked =
      free.length > 1 ? ranked.filter((claim) => staying.includes(claim)) : [...free, ...ranked].slice(0, 1);
    spare = spareWith(ranked);
  }

  const grants = ranked.map((claim): Grant<C> => {
    const least = narrowest(claim);
    const form = claim.widths.findIndex((width) => width - least <= Math.max(0, spare));
    spare -= (claim.widths[form] ?? least) - least;
    return { claim, form, hasLabel: false };
  });

  if (grants.length === claims.length && grants.every(({ form }) => form === 0)) {
    for (const grant of grants) {
      if (grant.claim.labelWidth > spare) break;
      grant.hasLabel = true;
      spare -= grant.claim.labelWidth;
    }
  }
  return { grants, spare };
}

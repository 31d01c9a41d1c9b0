import { countOf, quantileOf } from '../history/bins';
import { ofSkill, type Pace, type Paces } from '../history/summary';
import type { Trace } from '../turn/trace';
import { type Estimate, estimateFrom } from './moment';

const MIN_SKILL_TURNS = 5;
const MIN_LONGER_TURNS = 3;
/** The published method aims a little under the median. */
const MIDDLE = 0.45;

function paceFor(paces: Paces, skill: string | null): Pace {
  const own = ofSkill(paces, skill);
  if (own && countOf(own.calls) >= MIN_SKILL_TURNS) return own;
  return paces.all.calls.length > 0 ? paces.all : { calls: [[10, 1]], perCallS: 12 };
}

/** The method published with claude-code-eta: the calls that past turns this long had left, times the time per call. */
export function estimateByCalls({ calls, skill }: Trace, paces: Paces): Estimate {
  const pace = paceFor(paces, skill);
  const longer = [pace, paces.all]
    .map((each) => each.calls.filter((bin) => bin[0] > calls))
    .find((bins) => countOf(bins) >= MIN_LONGER_TURNS);
  return estimateFrom((quantile) => {
    const q = quantile === 0.5 ? MIDDLE : quantile;
    const left = longer ? quantileOf(longer, q) - calls : (Math.max(calls, 1) * q) / (1 - q);
    return Math.max(1, left) * pace.perCallS;
  });
}

/** The backtest's simplest baseline: every turn has the median number of calls. */
export function secondsByFixedMedian({ calls, skill }: Trace, paces: Paces): number {
  const pace = paceFor(paces, skill);
  return Math.max(0, quantileOf(pace.calls, 0.5) - calls) * pace.perCallS;
}

import { GLANCE_S } from '../src/backtest/backtest';
import { replay } from '../src/backtest/replay';
import { lengthsOf, pacesOf } from '../src/history/summary';
import { estimateByCalls, secondsByFixedMedian } from '../src/model/calls';
import { type Evidence, evidenceOf } from '../src/model/estimate';
import type { Estimate } from '../src/model/moment';
import type { FinishedTurn } from '../src/turn/finished';
import type { Person } from './people';

/** One glance at a running turn. */
export interface Sample {
  elapsedS: number;
  truthS: number;
  /** It is in one of the person's later sessions. */
  isScored: boolean;
  /** What the model would know, with the person's history and with none. */
  warm: Evidence;
  cold: Evidence;
  published: Estimate;
  fixedMedianS: number;
}

/** A sample for every glance of every session. History grows through the first 70%, and is then frozen. */
export function samplesOf(person: Person): Sample[] {
  const past: FinishedTurn[] = [];
  const noHistory = lengthsOf([]);
  const samples: Sample[] = [];
  for (const recorded of [...person.learn, ...person.replay]) {
    const [lengths, paces] = [lengthsOf(past), pacesOf(past)];
    const isScored = person.replay.includes(recorded);
    replay(recorded.session, {
      everyS: GLANCE_S,
      look: (moment) => ({
        warm: evidenceOf(moment, lengths),
        cold: evidenceOf(moment, noHistory),
        published: estimateByCalls(moment.trace, paces),
        fixedMedianS: secondsByFixedMedian(moment.trace, paces),
      }),
      onTurn(_, glances) {
        for (const { elapsedS, truthS, seen } of glances)
          samples.push({ elapsedS, truthS, isScored, ...seen });
      },
    });
    if (!isScored) past.push(...recorded.turns);
  }
  return samples;
}

import { glancesAtTurns } from '../src/backtest/glances';
import type { Glance } from '../src/backtest/replay';
import type { Guess } from '../src/backtest/scores';
import { finishedBefore } from '../src/backtest/sessions';
import { type Finishing, isSaid, nextFinishing } from '../src/display/finishing';
import { lengthsOf, pacesOf } from '../src/history/summary';
import { estimateByCalls, secondsByFixedMedian } from '../src/model/calls';
import { type Evidence, estimateByModel, evidenceOf } from '../src/model/estimate';
import type { Moment } from '../src/model/moment';
import type { Network } from '../src/model/network';
import { SOON_S } from '../src/model/scale';
import { noProse } from '../src/turn/signs';
import { crossValidate, figuresOf, scoredWeight } from './cross-validation';
import type { Person } from './people';
import { type Example, exampleOf, type Settings, train } from './train';

export const FOLDS = 4;
// Chosen by cross-validation. Long turns are few, so without the noise the network learns them by heart.
const SETTINGS: Settings = {
  hiddenUnits: 24,
  noise: 0.9,
  hiddenPenalty: 0.002,
  linearPenalty: 0.01,
  quantiles: [0.13, 0.5, 0.87],
};
/** No person, and no single long turn, may outweigh the others by more than this many samples or seconds. */
const PERSON_CAP = 8000;
const TURN_CAP_S = 2000;
/** The shares of the weight that go to samples with no history, and with no prose, so that one model serves all. */
const COLD_SHARE = 0.12;
const BLANK_SHARE = 0.12;

/** What the model would know at a glance: in full, with no history, and with no prompt, remark or plan to read. */
interface Seen {
  warm: Evidence;
  cold: Evidence;
  blank: Evidence;
  hasWorkers: boolean;
  published: Guess;
  fixedMedian: Guess;
}

/** One person's glances, turn by turn. */
interface Samples {
  all: Glance<Seen>[][];
  scored: Glance<Seen>[][];
}

function withoutProse(moment: Moment): Moment {
  const { trace } = moment;
  return { ...moment, trace: { ...trace, signs: { ...trace.signs, prose: noProse() } } };
}

/** History grows through the first 70% of the sessions, and is then frozen. */
function samplesOf({ learned, later }: Person): Samples {
  const noHistory = lengthsOf([]);
  const sessions = [...learned, ...later].map((recorded) => {
    const { turns } = finishedBefore(recorded, learned);
    const [lengths, paces] = [lengthsOf(turns), pacesOf(turns)];
    return glancesAtTurns(recorded, (moment) => ({
      warm: evidenceOf(moment, lengths),
      cold: evidenceOf(moment, noHistory),
      blank: evidenceOf(withoutProse(moment), lengths),
      hasWorkers: moment.hasWorkers,
      published: estimateByCalls(moment.trace, paces),
      fixedMedian: { remainingS: secondsByFixedMedian(moment.trace, paces) },
    }));
  });
  return { all: sessions.flat(), scored: sessions.slice(learned.length).flat() };
}

function examplesOf({ all }: Samples): Example[] {
  const glances = all.flat();
  return glances.flatMap(({ truthS, elapsedS, seen }) => {
    const weight = Math.min(1, PERSON_CAP / glances.length) * Math.min(1, TURN_CAP_S / (elapsedS + truthS));
    return [
      exampleOf(seen.warm, truthS, weight * (1 - COLD_SHARE - BLANK_SHARE)),
      exampleOf(seen.cold, truthS, weight * COLD_SHARE),
      exampleOf(seen.blank, truthS, weight * BLANK_SHARE),
    ];
  });
}

/** How often the line says `finishing`, and how often it is right. Without `remembers`, each glance is a first look. */
function finishingFigures(samples: Samples[], networks: Network[], remembers: boolean): object {
  const sums = { all: 0, said: 0, right: 0 };
  samples.forEach(({ scored }, person) => {
    const weight = scoredWeight(scored.flat().length);
    for (const glances of scored) {
      let finishing: Finishing | null = null;
      for (const { elapsedS, truthS, seen } of glances) {
        const soon = seen.hasWorkers ? 0 : estimateByModel(seen.warm, networks[person]).soon;
        finishing = nextFinishing(remembers ? finishing : null, { soon, now: elapsedS * 1000, seenAt: 0 });
        sums.all += weight;
        if (isSaid(finishing)) sums.said += weight;
        if (isSaid(finishing) && truthS <= SOON_S) sums.right += weight;
      }
    }
  });
  return { share: +(sums.said / sums.all).toFixed(3), right: +(sums.right / sums.said).toFixed(3) };
}

/** Prints the cross-validated figures, and returns the network that is fitted on everyone. */
export function fitTurns(people: Person[]): Network {
  const samples = people.map(samplesOf);
  const examples = samples.map(examplesOf);
  const networks = crossValidate(examples, FOLDS, SETTINGS);
  const scored = samples.map((own) => own.scored.flat());
  const by = (view: 'warm' | 'cold' | 'blank'): object =>
    figuresOf(scored, (seen, person) => estimateByModel(seen[view], networks[person]));
  console.log(`Turns of ${people.length} people`);
  console.table({
    model: by('warm'),
    'no history': by('cold'),
    'no prose': by('blank'),
    'published method': figuresOf(scored, (seen) => seen.published),
    'fixed median': figuresOf(scored, (seen) => seen.fixedMedian),
  });
  console.table({
    'finishing, at a first look': finishingFigures(samples, networks, false),
    'finishing, looked at every 20 s': finishingFigures(samples, networks, true),
  });
  return train(examples.flat(), SETTINGS);
}

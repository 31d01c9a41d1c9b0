import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { type Guess, scoresOf } from '../src/backtest/scores';
import { estimateByModel } from '../src/model/estimate';
import { FLOOR_S } from '../src/model/moment';
import { readPeople } from './people';
import { type Sample, samplesOf } from './samples';
import { type Example, train } from './train';

const USAGE = 'npm run eta:fit -- <tables folder>';
const CREDIT =
  'Fitted on the timings of Claude Code sessions that their authors published. docs/eta.md lists the sources.';
const FOLDS = 4;
/** No person, and no single long turn, may outweigh the others by more than this many samples or seconds. */
const PERSON_CAP = 8000;
const TURN_CAP_S = 2000;
/** In the scores, nobody counts for more than this many glances. */
const SCORED_CAP = 500;
/** The share of the weight that goes to samples with no history, so that one model serves both. */
const COLD_SHARE = 0.15;

function examplesOf(samples: readonly Sample[]): Example[] {
  return samples.flatMap(({ truthS, elapsedS, warm, cold }) => {
    const weight = Math.min(1, PERSON_CAP / samples.length) * Math.min(1, TURN_CAP_S / (elapsedS + truthS));
    const target = Math.log2(Math.max(FLOOR_S, truthS)) - warm.baseline;
    return [
      { features: warm.features, target, weight: weight * (1 - COLD_SHARE) },
      { features: cold.features, target, weight: weight * COLD_SHARE },
    ];
  });
}

const samples = readPeople(process.argv[2], USAGE).map(samplesOf);
const examples = samples.map(examplesOf);

function figuresOf(guess: (sample: Sample, person: number) => Guess): object {
  const trials = samples.flatMap((own, person) => {
    const scored = own.filter((sample) => sample.isScored);
    const weight = Math.min(1, SCORED_CAP / scored.length);
    return scored.map((sample) => ({ ...sample, ...guess(sample, person), weight }));
  });
  const { logError, within2x, within3x, coverage, rangeWidth } = scoresOf(trials);
  return { estimates: trials.length, logError, within2x, within3x, coverage, rangeWidth };
}

const folds = Array.from({ length: FOLDS }, (_, fold) =>
  train(examples.filter((_, person) => person % FOLDS !== fold).flat()),
);
const network = train(examples.flat());

console.table({
  'cross-validated': figuresOf(({ warm }, person) => estimateByModel(warm, folds[person % FOLDS])),
  'cross-validated, no history': figuresOf(({ cold }, person) =>
    estimateByModel(cold, folds[person % FOLDS]),
  ),
  'fitted on everyone': figuresOf(({ warm }) => estimateByModel(warm, network)),
  'published method': figuresOf(({ published }) => published),
  'fixed median': figuresOf(({ fixedMedianS }) => ({ remainingS: fixedMedianS })),
});
const file = fileURLToPath(new URL('../src/model/coefficients.json', import.meta.url));
writeFileSync(file, JSON.stringify({ credit: CREDIT, ...network }));
const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
execFileSync(process.execPath, [biome, 'format', '--write', file]);

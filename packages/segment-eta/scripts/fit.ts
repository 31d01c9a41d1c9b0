import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { estimateByModel } from '../src/model/estimate';
import { FLOOR_S } from '../src/model/moment';
import type { Network } from '../src/model/network';
import { type Sample, samplesOf } from './samples';
import { openCorpus, type Prediction } from './tables';
import { type Example, train } from './train';

const USAGE = 'npm run eta:fit -- <tables folder> [--predictions <file>]';
const CREDIT =
  'Fitted on the timings of Claude Code sessions that their authors published. docs/eta.md lists the sources.';
const FOLDS = 4;
/** No person, and no single long turn, may outweigh the others by more than this many samples or seconds. */
const PERSON_CAP = 3000;
const TURN_CAP_S = 2000;
/** The share of the weight that goes to samples with no history, so that one model serves both. */
const COLD_SHARE = 0.15;

function examplesOf(samples: readonly Sample[]): Example[] {
  return samples.flatMap(({ checkpoint: { truth, elapsed }, warm, cold }) => {
    const weight = Math.min(1, PERSON_CAP / samples.length) * Math.min(1, TURN_CAP_S / (elapsed + truth));
    const target = Math.log2(Math.max(FLOOR_S, truth)) - warm.baseline;
    return [
      { features: warm.features, target, weight: weight * (1 - COLD_SHARE) },
      { features: cold.features, target, weight: weight * COLD_SHARE },
    ];
  });
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { predictions: { type: 'string' } },
});
const corpus = await openCorpus(positionals[0], USAGE);
const { people, scorer } = corpus;
const points = scorer.listCheckpoints(people);
const samples = people.map((person) => samplesOf(corpus, person));
const examples = samples.map(examplesOf);

/** A checkpoint with no sample is scored as "no time left". */
function predictions(
  networkFor: (person: number) => Network | undefined,
  history: 'warm' | 'cold',
): Map<string, Prediction> {
  const predicted = new Map<string, Prediction>(points.map(({ id }) => [id, { eta: 0, lo: 0, hi: 0 }]));
  samples.forEach((own, person) => {
    for (const sample of own.filter(({ checkpoint }) => predicted.has(checkpoint.id))) {
      const { remainingS, lowS, highS } = estimateByModel(sample[history], networkFor(person));
      predicted.set(sample.checkpoint.id, { eta: remainingS, lo: lowS, hi: highS });
    }
  });
  return predicted;
}

function figuresOf(predicted: Map<string, Prediction>): Record<string, number> {
  const { logError, within2, within3, coverage, width } = scorer.score(points, predicted);
  const figures = Object.entries({ logError, within2, within3, coverage, width });
  return Object.fromEntries(figures.map(([name, value]) => [name, Number(value.toFixed(3))]));
}

const folds = Array.from({ length: FOLDS }, (_, fold) =>
  train(examples.filter((_, person) => person % FOLDS !== fold).flat()),
);
const heldOut = (person: number): Network | undefined => folds[person % FOLDS];
const network = train(examples.flat());
const fitted = predictions(() => network, 'warm');

console.table({
  'cross-validated': figuresOf(predictions(heldOut, 'warm')),
  'cross-validated, no history': figuresOf(predictions(heldOut, 'cold')),
  'fitted on everyone': figuresOf(fitted),
  'published method': figuresOf(scorer.predict(people, points, 'article')),
  'fixed median': figuresOf(scorer.predict(people, points, 'fixed-median')),
});
const file = fileURLToPath(new URL('../src/model/coefficients.json', import.meta.url));
writeFileSync(file, JSON.stringify({ credit: CREDIT, ...network }));
const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
execFileSync(process.execPath, [biome, 'format', '--write', file]);
if (flags.predictions) {
  writeFileSync(
    flags.predictions,
    [...fitted].map(([id, guess]) => `${JSON.stringify({ id, ...guess })}\n`).join(''),
  );
}

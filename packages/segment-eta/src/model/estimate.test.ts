import { expect, test } from 'vitest';
import { lengthsOf } from '../history/summary';
import { startTrace } from '../turn/trace';
import coefficients from './coefficients.json';
import { estimateByModel, evidenceOf } from './estimate';
import { jobEvidenceOf } from './job';
import { momentAt } from './moment';

function evidenceAfter(elapsedS, pastLengths = []) {
  const trace = startTrace(0, {
    type: 'turn-start',
    origin: 'human',
    command: null,
    text: '',
    at: 0,
    record: {},
  });
  trace.clock.workMs = elapsedS * 1000;
  const lengths = lengthsOf(pastLengths.map((workS) => ({ workS, skill: null })));
  return evidenceOf(momentAt({ trace, earlier: [], precedents: [] }, { tasks: [], jobs: [] }, 0), lengths);
}

const left = (...moment) => estimateByModel(evidenceAfter(...moment)).remainingS;
const many = (lengths) => Array(20).fill(lengths).flat();

test('the coefficients were fitted on these features', () => {
  const width = evidenceAfter(0).features.length + 1;
  const { turn, job } = coefficients;
  for (const row of turn.hidden) expect(row).toHaveLength(width);
  for (const row of turn.output) expect(row).toHaveLength(width + turn.hidden.length);
  const { features } = jobEvidenceOf({ elapsedS: 0, members: [] }, null);
  for (const row of job.output) expect(row).toHaveLength(features.length + 1);
});

test('a person whose turns run long is told to expect more', () => {
  expect(left(20, many([100, 600, 3000]))).toBeGreaterThan(2 * left(20, many([5, 25, 100])));
});

test('a habit counts down, and is given up once the turn has outlasted it', () => {
  const habit = many([290, 300, 310]);
  expect(left(60, habit)).toBeGreaterThan(200);
  expect(left(270, habit)).toBeLessThan(70);
  expect(evidenceAfter(1200, habit).habit.trust).toBeLessThan(0.01);
});

test.each([0, 1, 3600, 1e7])('the range is finite and in order after %d s', (elapsedS) => {
  const { lowS, remainingS, highS } = estimateByModel(evidenceAfter(elapsedS, many([0, 0, 0])));
  expect(lowS > 0 && lowS <= remainingS && remainingS <= highS && highS <= 86_400).toBe(true);
});

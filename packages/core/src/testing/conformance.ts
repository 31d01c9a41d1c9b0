import { deepStrictEqual, ok } from 'node:assert';
import stringWidth from 'string-width';
import { isFields } from '../api/fields';
import type { Segment } from '../api/segment';
import { describeFailure } from '../runner/errors';
import { type Drawn, draw } from './draw';
import { OUTPUT_CHECKS } from './output-checks';
import type { Scenario } from './scenario';

const HOSTILE = 'a\x1b[2Jb\x1b]8;;https://example.com\x07c\nd\u202ee';
const WIDEST = 120;

function assertNoError({ status, error }: Drawn, situation: string): void {
  ok(status !== 'error', `${situation}, it failed: ${describeFailure(error).message}`);
}

/** The value with control characters added to each of its strings. */
function poisoned(value: unknown): unknown {
  if (typeof value === 'string') return value + HOSTILE;
  if (Array.isArray(value)) return value.map(poisoned);
  return isFields(value)
    ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, poisoned(part)]))
    : value;
}

/** JSON drops a field that is `undefined`, and nothing can tell afterwards. */
function withoutUndefined(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutUndefined);
  if (!isFields(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const defined = Object.entries(value).filter(([, part]) => part !== undefined);
  return Object.fromEntries(defined.map(([key, part]) => [key, withoutUndefined(part)]));
}

function withLoad(segment: Segment, load: Segment['definition']['load']): Segment {
  return { ...segment, definition: { ...segment.definition, load } };
}

const CHECKS: Record<string, (segment: Segment, scenario: Scenario) => Promise<void>> = {
  async 'copes with empty input'(segment, scenario) {
    const drawn = await draw(segment, { ...scenario, input: null, transcript: undefined });
    assertNoError(drawn, 'With empty input');
    ok(!/\b(?:undefined|null|NaN)\b/.test(drawn.text), `With empty input, it drew "${drawn.text}"`);
  },

  async 'fits every width'(segment, scenario) {
    const { data } = await draw(segment, scenario);
    const loaded = withLoad(segment, segment.definition.load && (() => data));
    for (let width = 1; width <= WIDEST; width++) {
      const drawn = await draw(loaded, { ...scenario, width });
      assertNoError(drawn, `At ${width} cells`);
      for (const line of drawn.lines) ok(stringWidth(line) <= width, `At ${width} cells, it drew "${line}"`);
    }
  },

  async 'draws control characters as nothing'(segment, scenario) {
    const names = { session_name: HOSTILE, model: { display_name: HOSTILE }, agent: { name: HOSTILE } };
    const exec =
      scenario.exec &&
      Object.fromEntries(
        Object.entries(scenario.exec).map(([line, answer]) => [
          line,
          typeof answer === 'string' && answer !== 'hang' ? answer + HOSTILE : answer,
        ]),
      );
    const { data } = await draw(segment, scenario);
    const frames = [
      await draw(segment, { ...scenario, exec, input: { ...scenario.input, ...names } }),
      await draw(withLoad(segment, segment.definition.load && (() => poisoned(data))), scenario),
    ];
    for (const line of frames.flatMap(({ lines }) => lines)) {
      ok(!/[\p{Cc}\u202e]/u.test(line), `It drew a control character: ${JSON.stringify(line)}`);
    }
  },

  async 'gives a frame while every program hangs'(segment, scenario) {
    assertNoError(await draw(segment, { ...scenario, exec: { '': 'hang' } }), 'While its programs hung');
  },

  async 'loads data that is JSON'(segment, scenario) {
    const answers: unknown[] = [];
    const { load } = segment.definition;
    const watched = withLoad(segment, async (context) => {
      const answer = await load?.(context);
      answers.push(answer ?? null);
      return answer;
    });
    assertNoError(await draw(load ? watched : segment, scenario), 'In the given scenario');
    for (const answer of answers)
      deepStrictEqual(JSON.parse(JSON.stringify(answer)), withoutUndefined(answer));
  },
};

/**
 * Registers the checks that every segment should pass, with the `test` function of any test runner. Give it a
 * scenario in which the segment has something to show, or `isSilent` if it is meant to show nothing.
 *
 * @example
 * conformance(test, node(), { exec: { 'node --version': 'v22.1.0\n' } });
 */
export function conformance(
  test: (name: string, run: () => Promise<void>) => unknown,
  segment: Segment,
  { isSilent, ...scenario }: Scenario & { isSilent?: boolean } = {},
): void {
  for (const [name, check] of Object.entries(isSilent ? CHECKS : { ...CHECKS, ...OUTPUT_CHECKS })) {
    test(`${segment.definition.name} ${name}`, () => check(segment, scenario));
  }
}

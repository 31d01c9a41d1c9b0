import { deepStrictEqual, ok } from 'node:assert';
import { isFields, type Segment } from '@statusline-kit/core';
import { describeFailure, readContent, textOf } from '@statusline-kit/core/internal';
import { type Drawn, draw } from './draw';
import { OUTPUT_CHECKS } from './output-checks';
import type { Scenario } from './scenario';
import { watch } from './watch';

const HOSTILE = 'a\x1b[2Jb\x1b]8;;https://example.com\x07c\nd\u202ee';
const WIDEST = 120;
/** In fewer cells than this, cutting a row is as good as anything that a segment could do. */
const NARROWEST_FITTED = 20;

function assertNoError({ status, error }: Drawn, situation: string): void {
  ok(status !== 'error', `${situation}, it failed: ${describeFailure(error).message}`);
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

  async 'draws at every width, and fits its rows and fills to it'(segment, scenario) {
    const { data } = await draw(segment, scenario);
    const loaded = withLoad(segment, segment.definition.load && (() => data));
    for (let width = 1; width <= WIDEST; width++) {
      const { drawn, renders } = await watch(loaded, { ...scenario, width });
      assertNoError(drawn, `At ${width} cells`);
      for (const { content, view } of renders) {
        const shape = readContent(content);
        const least = shape.kind === 'fill' ? Math.max(shape.minWidth, NARROWEST_FITTED) : NARROWEST_FITTED;
        const fitted = shape.kind === 'forms' || view.width < least ? [] : shape.texts.map(textOf);
        for (const text of fitted)
          ok(view.measure(text) <= view.width, `For ${view.width} cells, it returned "${text}"`);
      }
    }
  },

  async 'copes with control characters in what it is given'(segment, scenario) {
    const names = { session_name: HOSTILE, model: { display_name: HOSTILE }, agent: { name: HOSTILE } };
    const drawn = await draw(segment, { ...scenario, input: { ...scenario.input, ...names } });
    assertNoError(drawn, 'With control characters in the names on stdin');
  },

  async 'does not fail while every program hangs'(segment, scenario) {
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

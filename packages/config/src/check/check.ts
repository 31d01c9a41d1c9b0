import { type Config, type Fields, isFields, type Segment } from '@statusline-kit/core';
import { formatProblems, segmentsIn } from '@statusline-kit/core/internal';
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { builtIns } from '../built-ins';
import { COMMON_OPTIONS, optionSchemas, SETTINGS, someOf } from './schema';
import { nearestName, suggest } from './suggest';

type Issue = z.core.$ZodIssue;
type Path = readonly PropertyKey[];

const KINDS: Record<string, string> = {
  string: 'a string',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

const PRESET_IN_CODE = '"preset" is for JSON and YAML. In code, import presets and write: ...presets.full';

function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'a list';
  return isFields(value) ? 'an object' : String(value);
}

/** The keys that `schema` allows in the object at `path`. */
function keysAt(schema: unknown, path: Path): string[] {
  const [step, ...rest] = path;
  if (schema instanceof z.ZodOptional) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAt(option, path));
  if (schema instanceof z.ZodArray) return keysAt(schema.element, rest);
  if (!(schema instanceof z.ZodObject)) return [];
  return step === undefined ? Object.keys(schema.shape) : keysAt(schema.shape[String(step)], rest);
}

/** Offers a key that exists further in, such as `display.label` for a `label` beside `use`. */
function deeperKey(key: string, root: z.ZodType, path: Path): string | null {
  for (const inner of [['display'], ['display', 'style'], ['style']]) {
    const name = nearestName(key, keysAt(root, [...path, ...inner]));
    if (name !== null) return `Did you mean "${toDotPath([...path, ...inner, name])}"?`;
  }
  return null;
}

/** What a value of quite another kind should have been; `null` for any finer complaint. */
function expectation(issue: Issue): string | null {
  if (issue.code === 'invalid_type') return KINDS[issue.expected] ?? issue.expected;
  return issue.code === 'invalid_value' ? issue.values.map(show).join(', ') : null;
}

function explain(issue: Issue, parent: Path, root: z.ZodType, noun: string): string[] {
  const path = [...parent, ...issue.path];
  const place = toDotPath(path);
  const mustBe = (expected: string, issues: Issue[] = []): string[] => {
    if (issue.input === undefined) return [`${place} is missing.`];
    const names = issues.flatMap((each) => (each.code === 'invalid_value' ? each.values.map(String) : []));
    const advice = typeof issue.input === 'string' ? suggest(issue.input, names, '') : '';
    return [
      advice
        ? `unknown ${place} ${show(issue.input)}. ${advice}`
        : `${place} must be ${expected}, not ${show(issue.input)}.`,
    ];
  };

  switch (issue.code) {
    case 'unrecognized_keys': {
      const valid = keysAt(root, path);
      return issue.keys.map((key) => {
        if (noun === 'key' && path.length === 0 && key === 'preset') return PRESET_IN_CODE;
        const advice =
          suggest(key, valid, '') || deeperKey(key, root, path) || `Use one of: ${valid.join(', ')}.`;
        return `unknown ${noun} "${toDotPath([...path, key])}". ${advice}`;
      });
    }
    case 'invalid_union': {
      // The alternative that the value is at least the right kind for has the useful complaint.
      const isOtherKind = (each: Issue): boolean => each.path.length === 0 && expectation(each) !== null;
      const meant = issue.errors.find((issues) => !issues.some(isOtherKind));
      if (meant) return meant.flatMap((each) => explain(each, path, root, noun));
      const issues = issue.errors.flat().filter(isOtherKind);
      return mustBe(issues.map(expectation).join(' or ') || 'of one kind only', issues);
    }
    case 'invalid_type':
    case 'invalid_value':
      return mustBe(`${issue.code === 'invalid_value' ? 'one of ' : ''}${expectation(issue)}`, [issue]);
    case 'too_small':
      return issue.origin === 'number'
        ? mustBe(`${issue.inclusive ? 'at least' : 'over'} ${issue.minimum}`)
        : [`${place}: ${issue.message}.`];
    case 'too_big':
      return issue.origin === 'number'
        ? mustBe(`${issue.inclusive ? 'at most' : 'under'} ${issue.maximum}`)
        : [`${place}: ${issue.message}.`];
    default:
      return [`${place}: ${issue.message}.`];
  }
}

function problemsOf(value: unknown, schema: z.ZodType, noun: string): string[] {
  const issues = schema.safeParse(value, { reportInput: true }).error?.issues ?? [];
  return issues.flatMap((issue) => explain(issue, [], schema, noun));
}

function validatorOf(schema: Fields): z.ZodType {
  try {
    return z.fromJSONSchema(schema);
  } catch {
    // A keyword that zod lacks, such as `if`, is no fault of the config's.
    return z.unknown();
  }
}

function checkSegment({ definition, given }: Segment): string[] {
  // A stranger's segment that declares no options may still read some. A built-in declares all of its own.
  const isBuiltIn = builtIns.get(definition.name)?.definition.render === definition.render;
  const own = optionSchemas(definition) ?? (isBuiltIn ? {} : null);
  const validators = Object.entries(own ?? {}).map(([name, schema]) => [name, validatorOf(schema)]);
  const schema = someOf({ ...Object.fromEntries(validators), ...COMMON_OPTIONS });
  const options = {
    ...given,
    when: typeof given.when === 'function' ? true : given.when,
    ttlMs: given.ttlMs === Number.POSITIVE_INFINITY ? 0 : given.ttlMs,
  };
  const problems = problemsOf(options, own ? schema : schema.loose(), 'option');
  if (problems.length === 0) problems.push(...formatProblems(given.display, definition));
  return problems.map((problem) => `${definition.name}: ${problem}`);
}

/** A phrase that its segment lacks would be passed over without a word. */
function checkWords({ words }: Config, segments: readonly Segment[]): string[] {
  return segments.flatMap(({ definition: { name, words: known } }) => {
    const [given, phrases] = [words?.[name], Object.keys(known ?? {})];
    const advice = phrases.length > 0 ? `It has: ${phrases.join(', ')}.` : 'It has none.';
    return Object.keys(isFields(given) ? given : {})
      .filter((phrase) => !phrases.includes(phrase))
      .map((phrase) => `words: ${name} has no phrase "${phrase}". ${suggest(phrase, phrases, advice)}`);
  });
}

/** Every unknown key and wrong value in a config and in its segments' options. */
export function checkConfig(config: Config, isData: boolean): string[] {
  const keys = { lines: z.unknown(), ...(isData && { preset: z.unknown() }), ...SETTINGS };
  const segments = segmentsIn(config.lines);
  return [
    ...problemsOf(config, someOf(keys), 'key'),
    ...segments.flatMap(checkSegment),
    ...checkWords(config, segments),
  ];
}

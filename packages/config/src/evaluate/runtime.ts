import { type Config, defineSegment, isFields, type SegmentFactory } from '@statusline-kit/core';
import { describeProblem, messageOf, type Problem, segmentsIn } from '@statusline-kit/core/internal';
import { builtIns, isFactory } from '../built-ins';
import { suggest } from '../check/suggest';
import * as kit from '../kit';
import { presets } from '../presets';

/** The module through which generated code reaches the {@link Runtime}. */
export const RUNTIME_MODULE = 'statusline-kit:runtime';

export const KIT_MODULES = ['statusline-kit', '@statusline-kit/core'];

export const NO_FACTORY =
  'does not export a segment. Its default export must be the result of defineSegment().';

export function needsUpgrade(cause: string): Required<Pick<Problem, 'cause' | 'command'>> {
  return { cause: `${cause} Upgrade statusline-kit first.`, command: 'statusline install' };
}

/** What generated code calls. Trusted builds outlive an upgrade, so these must keep their meaning. */
export interface Runtime {
  preset(name: keyof typeof presets): Config;
  builtIn(name: string): SegmentFactory;
  /** The factory that is a package's default export. */
  fromPackage(name: string, load: () => unknown): SegmentFactory;
  /** Stands in for a package or segment that cannot be had. Its default and each named export is a factory. */
  unavailable(name: string, cause: string, command?: string | null): SegmentFactory;
}

/** Holds the place of a bad segment with an error mark, so that the others still draw. */
export function placeholder(name: string, problem: Problem): SegmentFactory {
  const fail = (): never => {
    throw new Error(describeProblem(problem));
  };
  const definition = { name, load: fail, render: fail, isPlaceholder: true };
  return defineSegment(definition);
}

/** The names of a config's placeholders. Their failures are among its problems, and need no second report. */
export function placeholdersIn({ lines }: Config): Set<string> {
  const definitions = segmentsIn(lines).map(({ definition }) => definition);
  return new Set(definitions.filter((each) => 'isPlaceholder' in each).map(({ name }) => name));
}

/**
 * A prototype that answers for every export a module lacks. It has to be the prototype, since a bundler's
 * interop copies a module's own properties and keeps only that.
 */
function answering(answer: (name: string) => unknown): object {
  const isProbe = (name: string): boolean => ['__esModule', 'default', 'then', 'toJSON'].includes(name);
  return new Proxy(
    {},
    {
      get: (base, name) =>
        typeof name === 'symbol' || name in base || isProbe(name) ? Reflect.get(base, name) : answer(name),
    },
  );
}

/** The running copy's public API, in which a name that it lacks is an error that says so. */
export function openKit(): object {
  const lacking = answering((name) => {
    const advice = suggest(
      name,
      Object.keys(kit),
      describeProblem(needsUpgrade('It may need a newer version.')),
    );
    throw new Error(`statusline-kit has no export "${name}". ${advice}`);
  });
  return { __proto__: lacking, ...kit };
}

export function openRuntime(problems: Problem[]): Runtime {
  function unavailable(name: string, cause: string, command?: string | null): SegmentFactory {
    const problem = { cause, command: command ?? undefined };
    problems.push(problem);
    const anyExport = answering(() => placeholder(name, problem));
    return Object.setPrototypeOf(placeholder(name, problem), anyExport);
  }

  function fromPackage(name: string, load: () => unknown): SegmentFactory {
    try {
      const exported = load();
      const factory = isFields(exported) ? exported.default : exported;
      return isFactory(factory) ? factory : unavailable(name, `"${name}" ${NO_FACTORY}`);
    } catch (error) {
      return unavailable(name, `"${name}" failed to load: ${messageOf(error)}`);
    }
  }

  return {
    preset: (name) => presets[name],
    builtIn(name) {
      const { cause, command } = needsUpgrade(`unknown segment "${name}".`);
      return builtIns.get(name) ?? unavailable(name, cause, command);
    },
    fromPackage,
    unavailable,
  };
}

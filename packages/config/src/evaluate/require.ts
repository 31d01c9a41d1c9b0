import { createRequire } from 'node:module';
import { isFields } from '@statusline-kit/core';
import { hasCode } from '@statusline-kit/core/internal';

const BLOCKING_CALLS = ['execSync', 'execFileSync', 'spawnSync'];

export interface OutsideRequire {
  (id: string): unknown;
  resolve(id: string): string;
}

/** Nothing can cut off a thread's wait for a child, so the child itself gets the limit. */
function withTimeLimit(childProcess: object, limitMs: () => number): object {
  function limited(args: unknown[]): unknown[] {
    const limit = limitMs();
    const given = args.find(isFields);
    const timeout = Math.min(Number(given?.timeout) || limit, limit);
    return [
      ...args.filter((arg) => arg != null && arg !== given),
      // The engine has no console, so Windows would open one for each child.
      { windowsHide: true, ...given, timeout, killSignal: 'SIGKILL' },
    ];
  }
  const calls = BLOCKING_CALLS.map((name) => [
    name,
    (...args: unknown[]): unknown => Reflect.get(childProcess, name)(...limited(args)),
  ]);
  return { ...childProcess, ...Object.fromEntries(calls) };
}

/**
 * The `require` for what could not be bundled: Node's own modules, and names that the files in `roots` compute
 * at run time.
 */
export function requireFrom(roots: readonly string[], limitMs: () => number): OutsideRequire {
  function resolve(id: string, from = 0): string {
    try {
      return createRequire(roots[from] ?? process.execPath).resolve(id);
    } catch (error) {
      if (from + 1 < roots.length && hasCode(error, 'MODULE_NOT_FOUND')) return resolve(id, from + 1);
      throw error;
    }
  }

  function load(id: string): unknown {
    const loaded = createRequire(process.execPath)(resolve(id));
    return /^(node:)?child_process$/.test(id) && isFields(loaded) ? withTimeLimit(loaded, limitMs) : loaded;
  }

  return Object.assign(load, { resolve: (id: string) => resolve(id) });
}

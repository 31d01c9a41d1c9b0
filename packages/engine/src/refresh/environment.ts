import { isAbsolute } from 'node:path';
import type { Env } from '@statusline-kit/core/internal';
import { PROFILE_VARIABLE } from '@statusline-kit/hosts';

/** Configs and packages read `process.env`, so it has to be that of the refresh. */
export interface Environment {
  /** Takes over what differs from the last request's. `read` when a config's top level has read some of that. */
  follow(json: string): 'none' | 'unread' | 'read';
  noteReads<T>(topLevel: () => T): T;
  /** Undoes what a config has set, and forgets what it has read. */
  reset(): void;
}

/** These differ by the client that asks, and counting them would have the two replace each other's engine for ever. */
const SET_BY_SHELL = /^(_|SHLVL|PWD|OLDPWD)$|\W/;

function apply(names: Iterable<string>, wanted: Env): void {
  for (const name of names) {
    if (wanted[name] === undefined) delete process.env[name];
    else process.env[name] = wanted[name];
  }
}

function differences(one: Env, other: Env): string[] {
  return Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);
}

export function openEnvironment(): Environment {
  const read = new Set<string | symbol>();
  const profile = process.env[PROFILE_VARIABLE];
  let last = { json: '', env: { ...process.env } };
  return {
    follow(json) {
      if (json === last.json) return 'none';
      const env: Record<string, string | undefined> = JSON.parse(json);
      // The launcher passes on a relative one as it is. The client that started us has worked out what it means.
      if (env[PROFILE_VARIABLE] && !isAbsolute(env[PROFILE_VARIABLE])) env[PROFILE_VARIABLE] = profile;
      const changed = differences(last.env, env);
      apply(changed, env);
      last = { json, env };
      return changed.some((name) => read.has(name) && !SET_BY_SHELL.test(name)) ? 'read' : 'unread';
    },
    noteReads(topLevel) {
      const { env } = process;
      process.env = new Proxy(env, {
        get: (_, name) => read.add(name) && Reflect.get(env, name),
        has: (_, name) => read.add(name) && name in env,
        set: (_, name, value) => Reflect.set(env, name, value),
      });
      try {
        return topLevel();
      } finally {
        process.env = env;
      }
    },
    reset() {
      read.clear();
      apply(differences({ ...process.env }, last.env), last.env);
    },
  };
}

/** Node reads the system's time zone once, and again whenever `TZ` is set or removed. */
export function rereadTimeZone(): void {
  if (process.env.TZ !== undefined) return;
  process.env.TZ = 'UTC';
  delete process.env.TZ;
}

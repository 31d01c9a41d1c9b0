type Variables = Record<string, string | undefined>;

/**
 * A view of variables that finds names as the system does. Windows ignores their case, and has `Path` for `PATH`.
 * Only the main thread's `process.env` knows that; a copy, such as a worker's, does not.
 */
export function withSystemCase(env: Variables): Variables {
  if (process.platform !== 'win32') return env;
  const spelling = (name: string | symbol): string | symbol =>
    typeof name === 'symbol' || name in env
      ? name
      : (Object.keys(env).find((known) => known.toUpperCase() === name.toUpperCase()) ?? name);
  return new Proxy(env, {
    get: (_, name) => Reflect.get(env, spelling(name)),
    has: (_, name) => Reflect.has(env, spelling(name)),
    set: (_, name, value) => Reflect.set(env, spelling(name), value),
    deleteProperty: (_, name) => Reflect.deleteProperty(env, spelling(name)),
  });
}

import type * as ChildProcesses from 'node:child_process';
import type * as FileSystem from 'node:fs';
import { Writable } from 'node:stream';
import { isFields } from '../api/fields';

const STDOUT = 1;

/**
 * Keeps a segment's code from printing into the frame or ending the process. Only for a process that exists to
 * draw one frame. Returns the real way out.
 */
export function containProcess(): (code: number) => never {
  const exit = process.exit.bind(process);
  let sink: Writable | undefined;
  Object.defineProperty(process, 'stdout', {
    configurable: true,
    get: () => (sink ??= new Writable({ write: (_chunk, _encoding, done) => done() })),
  });
  process.exit = () => {
    throw new Error('it called process.exit');
  };
  // The supervisor has noted whose error it was. Unhandled rejections arrive here too.
  process.on('uncaughtException', () => {});
  // Windows would otherwise prefer a repository's own git.exe to the one on the PATH.
  if (process.platform === 'win32') process.env.NoDefaultCurrentDirectoryInExePath = '1';
  return exit;
}

/** A copy of a module with some functions replaced. Their own properties, such as `promisify.custom`, stay. */
function wrapping<Module extends object>(
  module: Module,
  names: readonly (keyof Module)[],
  wrap: (call: (args: unknown[]) => unknown, args: unknown[]) => unknown,
): Module {
  const copy = Object.defineProperties({ ...module }, Object.getOwnPropertyDescriptors(module));
  for (const name of names) {
    const original = module[name];
    if (typeof original !== 'function') continue;
    copy[name] = new Proxy(original, {
      apply: (target, self, args: unknown[]) => wrap((changed) => Reflect.apply(target, self, changed), args),
    });
  }
  return copy;
}

function withoutOurStreams(argument: unknown): unknown {
  if (!isFields(argument) || !argument.stdio) return argument;
  const replace = (stream: unknown): unknown =>
    stream === 'inherit' || stream === STDOUT ? 'ignore' : stream;
  const { stdio } = argument;
  return { ...argument, stdio: Array.isArray(stdio) ? stdio.map(replace) : replace(stdio) };
}

function containChildren(module: typeof ChildProcesses): unknown {
  return wrapping(
    module,
    ['spawn', 'spawnSync', 'exec', 'execSync', 'execFile', 'execFileSync'],
    (call, args) => {
      const result = call(args.map(withoutOurStreams));
      if (result instanceof module.ChildProcess) process.once('exit', () => result.kill('SIGKILL'));
      return result;
    },
  );
}

function containWrites(module: typeof FileSystem): unknown {
  return wrapping(module, ['writeSync', 'writeFileSync', 'appendFileSync'], (call, args) =>
    args[0] === STDOUT ? Buffer.byteLength(String(args[1])) : call(args),
  );
}

/** The `require` for a config: its children and its writes stay off our stdout, and its children end with us. */
export function containRequire(load: NodeJS.Require): (id: string) => unknown {
  return (id) => {
    if (id === 'child_process' || id === 'node:child_process') return containChildren(load(id));
    return id === 'fs' || id === 'node:fs' ? containWrites(load(id)) : load(id);
  };
}

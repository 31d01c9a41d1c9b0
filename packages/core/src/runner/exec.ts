import { spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import type { Env, Exec } from '../api/context';
import type { HostAdapter } from '../host';
import { tryTo } from '../state/attempt';
import { withSystemCase } from './environment';
import { HARD_LIMIT_MS, killTree } from './processes';
import { directly } from './programs';

const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;
/** How long output is waited for after an exit, when a background job holds the pipe. */
const HELD_OUTPUT_MS = 350;

/** The process groups in which a program that has exited left something running. */
const backgroundJobs = new Map<number, NodeJS.Timeout>();

function endJobsIn(group: number): void {
  clearTimeout(backgroundJobs.get(group));
  backgroundJobs.delete(group);
  void killTree(group);
}

/** Status line scripts renew their caches with `&`, so such a job gets the time that any program gets. */
function limitBackgroundJobs(group: number): void {
  if (process.platform !== 'win32' && tryTo(() => process.kill(-group, 0)))
    backgroundJobs.set(group, setTimeout(endJobsIn, HARD_LIMIT_MS, group).unref());
}

export function endBackgroundJobs(): void {
  for (const group of backgroundJobs.keys()) endJobsIn(group);
}

export interface ExecDefaults extends Pick<HostAdapter, 'inShell'> {
  cwd: string;
  env: Env;
}

/** The programs that one `load` has started. */
export interface Children {
  exec: Exec;
  /** Kills those still running. Their `exec`, and any later one, never settles: the load is over. */
  killAll(): void;
}

export function openChildren(defaults: ExecDefaults): Children {
  const running = new Set<number>();
  let isOver = false;

  const run: Exec = (file, args = [], options = {}) =>
    new Promise((resolve, reject) => {
      if (isOver) return;
      const env = Object.assign(withSystemCase({ ...defaults.env }), options.env);
      const launch = options.shell
        ? defaults.inShell([file, ...args].join(' '), env)
        : directly(file, args, env);
      const child = spawn(launch.file, launch.args, {
        cwd: options.cwd ?? defaults.cwd,
        env,
        shell: launch.shell,
        // In a group of its own, so that a whole pipeline can be killed.
        detached: process.platform !== 'win32',
        windowsHide: true,
      });
      child.on('error', reject);
      const { pid } = child;
      if (pid === undefined) return;
      running.add(pid);

      let truncated = false;
      const collect = (stream: Readable): (() => string) => {
        const chunks: Buffer[] = [];
        let bytes = 0;
        stream.on('data', (chunk: Buffer) => {
          chunks.push(chunk);
          bytes += chunk.length;
          if (bytes <= MAX_OUTPUT_BYTES) return;
          truncated = true;
          stream.destroy();
          void killTree(pid);
        });
        return () => Buffer.concat(chunks).toString('utf8', 0, MAX_OUTPUT_BYTES);
      };
      const stdout = collect(child.stdout);
      const stderr = collect(child.stderr);

      // A program that exits without reading its input breaks the pipe, which is no fault.
      child.stdin.on('error', () => {}).end(options.stdin);
      let timer: NodeJS.Timeout | undefined;
      const finish = (): void => {
        clearTimeout(timer);
        if (!running.delete(pid) || isOver) return;
        limitBackgroundJobs(pid);
        resolve({ stdout: stdout(), stderr: stderr(), code: child.exitCode, truncated });
      };
      child.on('close', finish).on('exit', () => {
        // Timers fire before I/O is looked at, and what the program has written must be read first.
        timer = setTimeout(() => setImmediate(finish), HELD_OUTPUT_MS);
      });
    });

  return {
    exec: (file, args = [], options = {}) =>
      run(file, args, options).catch((error: Error) => {
        const mayBeCommandLine = args.length === 0 && file.includes(' ') && !options.shell;
        if (mayBeCommandLine) error.message += '. Give the arguments as a list, or set shell: true';
        throw error;
      }),
    killAll() {
      isOver = true;
      for (const pid of running) void killTree(pid);
    },
  };
}

import { spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import type { Env, Exec } from '../api/context';
import { withSystemCase } from './environment';
import { killTree } from './processes';
import { directly, inShell } from './programs';

const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;

/** The programs that one `load` has started. */
export interface Children {
  exec: Exec;
  /** Kills those still running. Their `exec`, and any later one, never settles: the load is over. */
  killAll(): void;
}

export function openChildren(defaults: { cwd: string; env: Env }): Children {
  const running = new Set<number>();
  let isOver = false;

  const run: Exec = (file, args = [], options = {}) =>
    new Promise((resolve, reject) => {
      if (isOver) return;
      const env = Object.assign(withSystemCase({ ...defaults.env }), options.env);
      const launch = options.shell ? inShell([file, ...args].join(' '), env) : directly(file, args, env);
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
      child.on('close', (code) => {
        running.delete(pid);
        if (!isOver) resolve({ stdout: stdout(), stderr: stderr(), code, truncated });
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

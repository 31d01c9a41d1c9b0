import { type ChildProcess, spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import type { Env, Exec } from '../api/context';
import { tryTo } from '../state/write';

const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;
const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const;

/** The programs that one run has started. */
export interface Children {
  exec: Exec;
  /** Kills those still running. Their `exec`, and any later one, never settles: the run is over. */
  killAll(): void;
}

/**
 * With `ownGroups`, each child leads a process group, so that a whole pipeline can be killed. Without it they
 * stay in ours, for a background process that ends by killing its own group.
 */
export function openChildren(defaults: { cwd: string; env: Env; ownGroups: boolean }): Children {
  const detached = defaults.ownGroups && process.platform !== 'win32';
  const running = new Set<ChildProcess>();
  let isOver = false;

  function kill({ pid }: ChildProcess): void {
    if (pid !== undefined) tryTo(() => process.kill(detached ? -pid : pid, 'SIGKILL'));
  }

  function killAll(): void {
    isOver = true;
    for (const child of running) {
      kill(child);
      forget(child);
    }
  }

  function dieWithChildren(signal: NodeJS.Signals): void {
    killAll();
    process.kill(process.pid, signal);
  }

  // A handler keeps a signal from ending a blocked process, so there is one only while there are children.
  function remember(child: ChildProcess): void {
    if (running.size === 0 && detached) for (const signal of SIGNALS) process.on(signal, dieWithChildren);
    running.add(child);
  }

  function forget(child: ChildProcess): void {
    running.delete(child);
    if (running.size === 0) for (const signal of SIGNALS) process.off(signal, dieWithChildren);
  }

  const exec: Exec = (file, args = [], options = {}) =>
    new Promise((resolve, reject) => {
      if (isOver) return;
      const child = spawn(file, args, {
        cwd: options.cwd ?? defaults.cwd,
        env: { ...defaults.env, ...options.env },
        shell: options.shell ?? false,
        detached,
        windowsHide: true,
      });
      remember(child);

      let truncated = false;
      function collect(stream: Readable): () => string {
        const chunks: Buffer[] = [];
        let bytes = 0;
        stream.on('data', (chunk: Buffer) => {
          chunks.push(chunk);
          bytes += chunk.length;
          if (bytes <= MAX_OUTPUT_BYTES) return;
          truncated = true;
          stream.destroy();
          kill(child);
        });
        return () => Buffer.concat(chunks).toString('utf8', 0, MAX_OUTPUT_BYTES);
      }
      const stdout = collect(child.stdout);
      const stderr = collect(child.stderr);

      // A program that exits without reading its input breaks the pipe, which is no fault.
      child.stdin.on('error', () => {}).end(options.stdin);
      child.on('error', (error) => {
        forget(child);
        const mayBeCommandLine = args.length === 0 && file.includes(' ') && !options.shell;
        if (mayBeCommandLine) error.message += '. Give the arguments as a list, or set shell: true';
        reject(error);
      });
      child.on('close', (code) => {
        forget(child);
        if (!isOver) resolve({ stdout: stdout(), stderr: stderr(), code, truncated });
      });
    });

  return { exec, killAll };
}

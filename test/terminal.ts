import { spawn } from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { expect, onTestFinished, vi } from 'vitest';
import { PATIENT } from './sandbox';

export const KEYS = {
  up: '\u001b[A',
  down: '\u001b[B',
  right: '\u001b[C',
  left: '\u001b[D',
  enter: '\r',
  escape: '\u001b',
  tab: '\t',
  backspace: '\u007f',
  ctrlC: '\u0003',
  ctrlU: '\u0015',
};

interface TerminalOptions {
  cwd: string;
  env: Record<string, string | undefined>;
  /** Node, unless it is given. */
  program?: string;
  size?: { cols: number; rows: number };
}

/** Runs a Node script in a real pseudo-terminal of 80 by 24, or `size`, and reads its screen through a terminal emulator. */
export function openTerminal(args: string[], options: TerminalOptions) {
  const { cwd, env, program = process.execPath, size = { cols: 80, rows: 24 } } = options;
  const emulator = new xterm.Terminal({ ...size, allowProposedApi: true });
  const defined = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined));
  const child = spawn(program, args, { ...size, name: 'xterm-256color', cwd, env: defined });
  let isRunning = true;
  let output = '';
  child.onData((data) => {
    output += data;
    emulator.write(data);
  });
  // The terminal's answers, such as where the cursor is.
  emulator.onData((data) => isRunning && child.write(data));
  const ended = new Promise<number>((done) =>
    child.onExit(({ exitCode }) => {
      isRunning = false;
      done(exitCode);
    }),
  );
  onTestFinished(async () => {
    if (isRunning) child.kill();
    await ended;
  });

  function rows(): string[] {
    const { active } = emulator.buffer;
    return Array.from(
      { length: emulator.rows },
      (_, row) => active.getLine(active.baseY + row)?.translateToString(true) ?? '',
    );
  }

  return {
    pid: child.pid,
    ended,
    emulator,
    rows,
    /** All that was written, with its escapes. */
    output: (): string => output,
    /** Sends the keys all at once, as a quick typist or a slow connection does. */
    press: (...keys: string[]): void => child.write(keys.join('')),
    /** Waits until the screen matches. */
    sees: (expected: string | RegExp): Promise<void> =>
      vi.waitFor(() => expect(rows().join('\n')).toMatch(expected), PATIENT),
    kill: (signal: string): void => child.kill(signal),
    resize(columns: number, height: number): void {
      emulator.resize(columns, height);
      child.resize(columns, height);
    },
  };
}

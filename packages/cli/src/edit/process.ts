import { Console } from 'node:console';
import { constants } from 'node:os';
import { Writable } from 'node:stream';

export interface Takeover {
  /** The real way out. */
  exit(code: number): never;
  /** Gives the process back as it was. */
  release(): void;
}

/**
 * The config's code runs in this process. What it prints would land in the middle of the screen, and its
 * `process.exit` would cost the user their edits.
 */
export function takeOverProcess(): Takeover {
  const { console } = globalThis;
  const { stdout, exit } = process;
  const sink = new Writable({ write: (_chunk, _encoding, done) => done() });
  globalThis.console = new Console(sink);
  Object.defineProperty(process, 'stdout', { configurable: true, value: sink });
  process.exit = () => {
    throw new Error('it called process.exit');
  };
  for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => exit(128 + constants.signals[signal]));
  }
  stdout.once('error', () => exit(1));
  return {
    exit,
    release() {
      globalThis.console = console;
      Object.defineProperty(process, 'stdout', { configurable: true, value: stdout });
      process.exit = exit;
    },
  };
}

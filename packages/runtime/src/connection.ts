import { spawn } from 'node:child_process';
import { Socket } from 'node:net';
import { join, parse } from 'node:path';
import { tryTo } from '@statusline-kit/core/errors';
import type { Address } from './address';
import { HEARTBEAT_MS, HUNG_AFTER_MS, type Message, type Reply } from './protocol';

/** A new engine has to start Node first, perhaps on a very busy machine. */
const START_LIMIT_MS = 20_000;

/** `gone` when nothing listens or the engine has ended; `hung` when it is there and gives no sign of life. */
export type Answer = Reply | { kind: 'gone' } | { kind: 'hung' };

export interface Connection {
  ask(message: Message): Promise<Answer>;
  /** Resolves when the engine has closed its end too. An engine with no window does that by leaving. */
  close(): Promise<void>;
  drop(): void;
}

/** Calls `onLine` with each whole line that arrives. */
export function readLines(socket: Socket, onLine: (line: string) => void): void {
  let unended = '';
  socket.setEncoding('utf8').on('data', (text: string) => {
    const lines = (unended + text).split('\n');
    unended = lines.pop() ?? '';
    for (const line of lines) onLine(line);
  });
}

function over(socket: Socket, patienceMs: number): Connection {
  let settle: ((answer: Answer) => void) | undefined;
  // Counted in ticks and not by the clock, so that our own stalls are not taken for the engine's.
  let silentTicks = 0;
  const closed = new Promise<void>((resolve) => socket.on('error', () => {}).on('close', () => resolve()));
  readLines(socket, (line) => {
    silentTicks = 0;
    if (line) settle?.(JSON.parse(line));
  });

  void closed.then(() => settle?.({ kind: 'gone' }));

  return {
    ask(message) {
      if (socket.destroyed) return Promise.resolve({ kind: 'gone' });
      silentTicks = 0;
      socket.write(`${JSON.stringify(message)}\n`);
      const ticker = setInterval(() => {
        if (++silentTicks * HEARTBEAT_MS >= patienceMs) settle?.({ kind: 'hung' });
      }, HEARTBEAT_MS);
      return new Promise<Answer>((resolve) => {
        settle = resolve;
      }).finally(() => clearInterval(ticker));
    },
    close() {
      socket.end();
      return closed;
    },
    drop: () => void socket.destroy(),
  };
}

export function connectTo({ socket, pid }: Address): Connection {
  // Any user can make a named pipe of a dead engine's name, and a request holds the environment.
  const isOurs = process.platform !== 'win32' || tryTo(() => process.kill(pid, 0));
  return over(isOurs ? new Socket().connect(socket) : new Socket().destroy(), HUNG_AFTER_MS);
}

/** What a new engine is to serve. */
export interface Post {
  addressFile: string;
  /** The text of that file, where it was found to be of no use. */
  stale: string;
  /** The engine that it named had to be killed. */
  wasHung: boolean;
}

/**
 * Starts an engine, and gives its first connection. With no post, it serves that connection alone.
 *
 * The host cancels a run by signalling all its descendants, and waits for whoever holds its pipes. So the engine gets
 * none of them, and is started by a process that exits at once. Where that is a shell, its id is the engine's group.
 */
export function startEngine(post: Post | null): Connection {
  // Each of V8's helper threads keeps about 1.5 MiB of its own.
  const engine = ['--v8-pool-size=1', join(__dirname, 'engine.cjs'), JSON.stringify(post)];
  const [file, args] =
    process.platform === 'win32'
      ? [process.execPath, post ? [join(__dirname, 'start-engine.cjs'), ...engine] : engine]
      : ['/bin/sh', ['-c', '"$0" "$@" $$ &', process.execPath, ...engine]];
  const child = spawn(file, args, {
    cwd: parse(__dirname).root,
    stdio: ['ignore', 'ignore', 'ignore', 'overlapped'],
    detached: true,
    windowsHide: true,
  });
  child.on('error', () => {}).unref();
  const pipe = child.stdio?.[3];
  return over(pipe instanceof Socket ? pipe : new Socket().destroy(), START_LIMIT_MS);
}

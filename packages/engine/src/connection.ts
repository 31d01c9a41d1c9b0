import { spawn } from 'node:child_process';
import { Socket } from 'node:net';
import { join, parse } from 'node:path';
import { killTree, tryTo } from '@statusline-kit/core/internal';
import type { Address } from './address';
import { isBusy, removeEngineFolder, savedFaults } from './folder';
import { type EngineOptions, type Fault, HUNG_AFTER_MS, type Message, type Reply } from './protocol';

const TICK_MS = 100;
/** A new engine has to start Node first, perhaps on a very busy machine. */
const START_LIMIT_MS = 20_000;
/** Each segment that blocks costs an engine, and so does losing a race for the window. */
const TRIES = 6;

/** `gone` when nothing listens or the engine has ended; `hung` when it is there and gives no sign of life. */
export type Answer = Reply | { kind: 'gone'; faults?: Fault[] } | { kind: 'hung' };

export interface Connection {
  ask(message: Message): Promise<Answer>;
  /** Resolves when the engine has closed its end too. An engine with no window does that by leaving. */
  close(): Promise<void>;
  drop(): void;
}

export interface NewEngine extends Connection {
  /** Ends it, whatever it is doing, and clears away what it leaves. */
  kill(): Promise<void>;
}

/** Calls `onLine` with each whole line that arrives. */
export function readLines(socket: Socket, onLine: (line: string) => void): void {
  let unended = '';
  socket.setEncoding('utf8').on('data', (text: string) => {
    const lines = (unended + text).split('\n');
    unended = lines.pop() ?? '';
    for (const line of lines) if (line) onLine(line);
  });
}

/** `engine.folder` is filled in when a new engine tells it. */
function over(socket: Socket, patienceMs: number, engine: { folder?: string }): Connection {
  let settle: ((answer: Answer) => void) | undefined;
  const gone = (): Answer => ({
    kind: 'gone',
    faults: engine.folder ? savedFaults(engine.folder) : undefined,
  });
  const closed = new Promise<void>((resolve) => socket.on('error', () => {}).on('close', () => resolve()));
  void closed.then(() => settle?.(gone()));
  readLines(socket, (line) => {
    const reply: Reply = JSON.parse(line);
    if (reply.kind === 'started') engine.folder = reply.folder;
    else settle?.(reply);
  });

  return {
    ask(message) {
      if (socket.destroyed) return Promise.resolve(gone());
      socket.write(`${JSON.stringify(message)}\n`);
      // Counted in ticks and not by the clock, so that our own stalls are not taken for the engine's.
      let silentMs = 0;
      const ticker = setInterval(() => {
        silentMs = engine.folder && isBusy(engine.folder) ? 0 : silentMs + TICK_MS;
        if (silentMs >= patienceMs) settle?.({ kind: 'hung' });
      }, TICK_MS);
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

export function connectTo({ socket, pid, folder }: Address): Connection {
  // Any user can make a named pipe of a dead engine's name, and a request holds the environment.
  const isOurs = process.platform !== 'win32' || tryTo(() => process.kill(pid, 0));
  return over(isOurs ? new Socket().connect(socket) : new Socket().destroy(), HUNG_AFTER_MS, { folder });
}

/**
 * Starts an engine, and gives its first connection.
 *
 * The host cancels a run by signalling all its descendants, and waits for whoever holds its pipes. So the engine gets
 * none of them, and is started by a process that exits at once. Where that is a shell, its id is the engine's group.
 */
export function startEngine(options: EngineOptions): NewEngine {
  // Each of V8's helper threads keeps about 1.5 MiB of its own.
  const engine = ['--v8-pool-size=1', join(__dirname, 'engine.cjs'), JSON.stringify(options)];
  const [file, args] =
    process.platform === 'win32'
      ? [process.execPath, options.window ? [join(__dirname, 'start-engine.cjs'), ...engine] : engine]
      : ['/bin/sh', ['-c', '"$0" "$@" $$ &', process.execPath, ...engine]];
  const child = spawn(file, args, {
    cwd: parse(__dirname).root,
    stdio: ['ignore', 'ignore', 'ignore', 'overlapped'],
    detached: true,
    windowsHide: true,
  });
  child.on('error', () => {}).unref();
  const pipe = child.stdio?.[3] instanceof Socket ? child.stdio[3] : new Socket().destroy();
  const started: { folder?: string } = {};
  return {
    ...over(pipe, START_LIMIT_MS, started),
    async kill() {
      // Once the pipe has closed, the id may be another's.
      if (!pipe.destroyed && child.pid !== undefined) await killTree(child.pid);
      pipe.destroy();
      if (started.folder) removeEngineFolder(started.folder);
    },
  };
}

/** Asks a new engine. `onAnswer` hears at once; the promise also waits for an engine that does not stay to leave. */
export async function askNewEngine(
  options: EngineOptions,
  message: Message,
  onAnswer: (answer: Answer) => void = () => {},
): Promise<Answer> {
  const engine = startEngine(options);
  const answer = await engine.ask(message);
  onAnswer(answer);
  if (answer.kind === 'gone' || answer.kind === 'hung') await engine.kill();
  else if (answer.kind === 'frame' && answer.isResident) engine.drop();
  else await engine.close();
  return answer;
}

/** Asks until the answer is final, or the tries are used up. Each try is told what the watchdog has found so far. */
export async function askUntil(
  isFinal: (answer: Answer) => boolean,
  known: Fault[],
  ask: (faults: Fault[]) => Promise<Answer>,
): Promise<{ answer: Answer; faults: Fault[] }> {
  for (let tries = 1, faults = known; ; tries++) {
    const answer = await ask(faults);
    if (answer.kind === 'gone') faults = answer.faults ?? faults;
    if (isFinal(answer) || tries === TRIES) return { answer, faults };
  }
}

/** Asks an engine that serves nobody else, and another one each time that the watchdog ends it. */
export async function askPrivately(
  options: Omit<EngineOptions, 'window'>,
  message: Message,
  onAnswer?: (answer: Answer) => void,
): Promise<Answer> {
  const isFinal = (answer: Answer): boolean => answer.kind !== 'gone' || !answer.faults;
  const ask = (faults: Fault[]): Promise<Answer> => askNewEngine({ ...options, faults }, message, onAnswer);
  return (await askUntil(isFinal, options.faults, ask)).answer;
}

/** Gets a frame from a window's engine, and starts one where there is none. */
import { type Fields, fieldAt } from '@statusline-kit/core';
import { type Env, killTree, terminalOf } from '@statusline-kit/core/internal';
import { type KnownHost, pidIn, stateDir } from '@statusline-kit/hosts';
import { type Address, addressFileOf, addressText, parseAddress, windowOf } from '../address';
import { type Answer, askNewEngine, askPrivately, askUntil, connectTo } from '../connection';
import { buildIn, type ClientRequest, type EngineOptions, type Fault, type Message } from '../protocol';
import type { askThroughFifo } from './fifo';

interface Asking {
  host: KnownHost;
  request: ClientRequest;
  /** The request's environment and input, as objects. */
  env: Env;
  fields: Fields | null;
  /** Hears at once, before an engine that does not stay has left. */
  onFrame(output: string): void;
  /** A quicker way than the socket, for a client that may block and will exit. */
  shortcut?: typeof askThroughFifo;
}

type Draw = Message & { kind: 'draw' };

function isFrame(answer: Answer): boolean {
  return answer.kind === 'frame';
}

function optionsFor({ host, env }: Asking, faults: Fault[]): EngineOptions {
  const terminal = host.setsColumns
    ? undefined
    : (terminalOf(process.pid) ?? terminalOf(pidIn(env, host.pidVariable) ?? process.ppid));
  return { host: host.name, terminal, faults };
}

async function askRunningEngine(address: Address, message: Draw, { shortcut }: Asking): Promise<Answer> {
  const answer = shortcut?.(address.folder, message.build, message.request);
  if (answer) return answer;
  const connection = connectTo(address);
  return connection.ask(message).finally(connection.drop);
}

/** Tells whether there was a frame. */
export async function askForFrame(asking: Asking): Promise<boolean> {
  const { host, request, env, fields, onFrame } = asking;
  const message: Draw = { kind: 'draw', build: buildIn(__dirname), request };
  const onAnswer = (answer: Answer): void => (answer.kind === 'frame' ? onFrame(answer.output) : undefined);

  /** Where the window's engine fails, it starts the next, and hands on what the watchdog found. */
  async function askWindow(addressFile: string, known: Fault[]): Promise<Answer> {
    const stale = addressText(addressFile);
    const address = parseAddress(stale);
    const answer: Answer = address ? await askRunningEngine(address, message, asking) : { kind: 'gone' };
    onAnswer(answer);
    if (answer.kind === 'frame') return answer;
    const wasHung = answer.kind === 'hung';
    if (address && wasHung) await killTree(address.group);
    const faults = (answer.kind === 'gone' && answer.faults) || known;
    return askNewEngine(
      { ...optionsFor(asking, faults), window: { addressFile, stale, wasHung } },
      message,
      onAnswer,
    );
  }

  const sessionId = fieldAt(fields, host.sessionField);
  const window = windowOf(host, env, typeof sessionId === 'string' ? sessionId : null);
  let faults: Fault[] = [];
  if (window !== null && env.STATUSLINE_ENGINE?.trim().toLowerCase() !== 'off') {
    const addressFile = addressFileOf(stateDir(env), window);
    const asked = await askUntil(isFrame, [], (known) => askWindow(addressFile, known));
    if (isFrame(asked.answer)) return true;
    faults = asked.faults;
  }
  return isFrame(await askPrivately(optionsFor(asking, faults), message, onAnswer));
}

/** The Node client: it reads stdin, asks the window's engine, and prints. It starts an engine where there is none. */
import { resolve } from 'node:path';
import { killTree } from '@statusline-kit/core/internal';
import { absoluteProfile, sessionIdIn, stateDir } from '@statusline-kit/hosts';
import { type Address, addressFileOf, addressText, parseAddress, windowOf } from '../address';
import { type Answer, askNewEngine, askPrivately, askUntil, connectTo } from '../connection';
import { buildIn, type ClientRequest, type Fault, lastResort, type Message } from '../protocol';
import { askThroughFifo } from './fifo';
import { print, readInput } from './stdio';

export { print };

export type Flags = Pick<ClientRequest, 'json' | 'config' | 'now'>;

type Draw = Message & { kind: 'draw' };

function isFrame(answer: Answer): boolean {
  return answer.kind === 'frame';
}

function printFrame(answer: Answer): void {
  if (answer.kind === 'frame') print(answer.output);
}

/** Asks the window's engine. Where that fails, it starts the next, and hands on what the watchdog found. */
async function askWindow(addressFile: string, message: Draw, known: Fault[]): Promise<Answer> {
  const stale = addressText(addressFile);
  const address = parseAddress(stale);
  const answer: Answer = address ? await askRunningEngine(address, message) : { kind: 'gone' };
  printFrame(answer);
  if (answer.kind === 'frame') return answer;
  const wasHung = answer.kind === 'hung';
  if (address && wasHung) await killTree(address.group);
  const faults = (answer.kind === 'gone' && answer.faults) || known;
  return askNewEngine({ window: { addressFile, stale, wasHung }, faults }, message, printFrame);
}

async function askRunningEngine(address: Address, message: Draw): Promise<Answer> {
  const answer = askThroughFifo(address.folder, message.build, message.request);
  if (answer) return answer;
  const connection = connectTo(address);
  return connection.ask(message).finally(connection.drop);
}

/** Claude may have deleted the folder that it is working in. */
function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    return '/';
  }
}

/** Tells whether a frame was printed. */
async function draw(flags: Flags): Promise<boolean> {
  const { env } = process;
  const { rawInput, inputProblem, fields } = readInput(
    env.STATUSLINE_INPUT === undefined ? '' : `${env.STATUSLINE_INPUT}\n`,
  );
  delete env.STATUSLINE_INPUT;
  const cwd = workingFolder();
  Object.assign(env, absoluteProfile(env, fields, cwd));
  const config = flags.config === undefined ? undefined : resolve(flags.config);
  const request: ClientRequest = { rawInput, inputProblem, ...flags, config, cwd, env: JSON.stringify(env) };
  const message: Draw = { kind: 'draw', build: buildIn(__dirname), request };

  const window = windowOf(env, sessionIdIn(fields));
  let faults: Fault[] = [];
  if (window !== null && env.STATUSLINE_ENGINE?.trim().toLowerCase() !== 'off') {
    const addressFile = addressFileOf(stateDir(env), window);
    const asked = await askUntil(isFrame, [], (known) => askWindow(addressFile, message, known));
    if (isFrame(asked.answer)) return true;
    faults = asked.faults;
  }
  return isFrame(await askPrivately({ faults }, message, printFrame));
}

/** One refresh. Whatever happens it prints something and exits 0, since the host blanks the line otherwise. */
export async function refresh(flags: Flags): Promise<never> {
  if (!(await draw(flags).catch(() => false))) print(lastResort(flags));
  return process.exit(0);
}

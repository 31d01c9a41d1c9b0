/** The Node client: it reads stdin, asks the window's engine, and prints. It starts an engine where there is none. */
import { join, resolve } from 'node:path';
import { killTree } from '@statusline-kit/core/processes';
import { stateDir } from '@statusline-kit/core/state';
import { type Address, addressText, enginesDir, parseAddress, windowOf } from '../address';
import { type Answer, type Connection, connectTo, startEngine } from '../connection';
import { buildIn, type FrameRequest, lastResort, type Message } from '../protocol';
import { askAtHatch } from './at-hatch';
import { objectIn, print, readInput } from './stdio';

/** A try fails when another client's engine takes the window first, or when an engine dies under us. */
const TRIES = 3;

export { print };

export type Flags = Pick<FrameRequest, 'json' | 'config' | 'now'>;

type Draw = Message & { kind: 'draw' };

/** Asks, and prints the frame if one comes. */
async function printFrom(connection: Connection, message: Message): Promise<Answer['kind']> {
  const answer = await connection.ask(message);
  if (answer.kind !== 'frame') {
    connection.drop();
  } else {
    print(answer.output);
    if (!answer.isResident) await connection.close();
  }
  return answer.kind;
}

async function printFromEngine(address: Address, message: Draw): Promise<Answer['kind']> {
  const answer = askAtHatch(address.folder, message.build, message.request);
  if (answer === null) return printFrom(connectTo(address), message);
  if (answer === 'hung') return answer;
  print(answer.output);
  return 'frame';
}

async function printFromWindow(addressFile: string, message: Draw): Promise<boolean> {
  const text = addressText(addressFile);
  const address = parseAddress(text);
  const outcome = address ? await printFromEngine(address, message) : 'gone';
  if (outcome === 'frame') return true;
  if (address && outcome === 'hung') await killTree(address.group);
  const engine = startEngine({ addressFile, stale: text, wasHung: outcome === 'hung' });
  return (await printFrom(engine, message)) === 'frame';
}

async function printFrame(flags: Flags): Promise<boolean> {
  const { STATUSLINE_INPUT: head, STATUSLINE_ENGINE: engine } = process.env;
  delete process.env.STATUSLINE_INPUT;
  const request: FrameRequest = {
    ...readInput(head === undefined ? '' : `${head}\n`),
    ...flags,
    config: flags.config === undefined ? undefined : resolve(flags.config),
    cwd: workingFolder(),
    env: JSON.stringify(process.env),
  };
  const message: Draw = { kind: 'draw', build: buildIn(__dirname), request };
  const session = objectIn(request.rawInput)?.session_id;
  const window = windowOf(process.env, typeof session === 'string' ? session : null);
  if (window !== null && engine?.trim().toLowerCase() !== 'off') {
    const addressFile = join(enginesDir(stateDir(process.env)), window);
    for (let tries = 0; tries < TRIES; tries++) if (await printFromWindow(addressFile, message)) return true;
  }
  return (await printFrom(startEngine(null), message)) === 'frame';
}

/** Claude may have deleted the folder that it is working in. */
function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    return '/';
  }
}

/** One refresh. Whatever happens it prints something and exits 0, since the host blanks the line otherwise. */
export async function refresh(flags: Flags): Promise<never> {
  if (!(await printFrame(flags).catch(() => false))) print(lastResort(flags));
  return process.exit(0);
}

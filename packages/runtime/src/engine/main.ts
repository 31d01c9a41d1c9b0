/** The engine's process. This thread answers clients and runs none of a config's code, so it can always answer. */
import { Socket } from 'node:net';
import { setFlagsFromString } from 'node:v8';
import { FRAMEWORK, messageOf, recordError } from '@statusline-kit/core/errors';
import { isAlive, killTree } from '@statusline-kit/core/processes';
import { openFiles, stateDir } from '@statusline-kit/core/state';
import { visibleHost } from '../address';
import { type Post, readLines } from '../connection';
import { listChildren } from '../orphans';
import { buildIn, type FrameRequest, HEARTBEAT_MS, type Message, type Reply, workerIn } from '../protocol';
import { type Hatch, openHatch } from './hatch';
import { type Residence, removeDeadNeighbours, takeResidence } from './residence';
import { openSupervisor } from './supervisor';

const LOOK_EVERY_MS = 2000;
/** With no host to watch, the window counts as closed after this long without a request. */
const IDLE_MS = 13_000;
/** The descriptor on which `startEngine` gives us our first client. */
const STARTER = 3;

const [, , postJson = 'null', groupId = process.pid] = process.argv;
const post: Post | null = JSON.parse(postJson);
const group = Number(groupId);
const state = stateDir(process.env);
const build = buildIn(__dirname);
const supervisor = openSupervisor(state, (pids) => {
  if (residence && !isLeaving) listChildren(residence.folder, pids);
});
let residence: Residence | null = null;
let hatch: Hatch | undefined;
let askedAt = performance.now();
let hasDrawn = false;
let isLeaving = false;

/** Ends with a kill, since a thread that is stuck in a system call would hold up any gentler exit. */
async function leave(): Promise<void> {
  if (isLeaving) return;
  isLeaving = true;
  // A notification that is under way may finish, so nothing is an orphan yet.
  if (residence?.isHeld()) listChildren(residence.folder, []);
  residence?.giveUp();
  await supervisor.close();
  await killTree(group);
  process.exit();
}

/**
 * Otherwise V8 lets 30 MiB of garbage gather between its collections. It waits for the first frame, since a changed
 * flag makes V8 refuse the compiled code that Node starts a worker from.
 */
function keepHeapSmall(): void {
  setFlagsFromString('--optimize-for-size');
}

async function draw(request: FrameRequest): Promise<string> {
  askedAt = Infinity;
  const output = await supervisor.draw(request, residence !== null);
  askedAt = performance.now();
  if (!hasDrawn) setImmediate(keepHeapSmall);
  hasDrawn = true;
  return output;
}

async function replyTo(message: Message): Promise<Reply> {
  if (message.kind === 'status')
    return { kind: 'status', memoryBytes: process.memoryUsage.rss(), upS: process.uptime() };
  // A stop is answered by the connection's end.
  if (message.kind === 'stop') return leave().then(() => new Promise(() => {}));
  if (message.build !== build) void leave();
  if (isLeaving) return { kind: 'elsewhere' };
  hatch?.clear();
  return { kind: 'frame', output: await draw(message.request), isResident: residence !== null };
}

function serve(socket: Socket): void {
  socket.on('error', () => {}).on('end', () => (residence ? socket.end() : void leave()));
  readLines(socket, async (line) => {
    const heartbeat = setInterval(() => socket.write('\n'), HEARTBEAT_MS);
    try {
      socket.write(`${JSON.stringify(await replyTo(JSON.parse(line)))}\n`);
    } catch {
      socket.destroy();
    } finally {
      clearInterval(heartbeat);
    }
  });
}

/** Stays for as long as the window is open, the address is ours and this build is the one on disk. */
function watchOver({ isHeld }: Residence): void {
  const host = visibleHost(process.env);
  const modifiedAt = (): number | undefined => openFiles().stat(workerIn(__dirname))?.modifiedAt;
  const builtAt = modifiedAt();
  setInterval(() => {
    const isOpen = host === null ? performance.now() - askedAt < IDLE_MS : isAlive(host);
    if (!isOpen || !isHeld() || modifiedAt() !== builtAt) void leave();
  }, LOOK_EVERY_MS);
}

/** False when another engine has the window. One that cannot settle in still draws for its first client. */
async function settleIn(at: Post): Promise<boolean> {
  try {
    residence = await takeResidence(at, group, serve);
  } catch (error) {
    recordError(state, FRAMEWORK, `the engine cannot stay, so each refresh starts one: ${messageOf(error)}`);
    return true;
  }
  if (!residence) return false;
  hatch = openHatch(residence.folder, build, draw);
  watchOver(residence);
  setTimeout(removeDeadNeighbours, LOOK_EVERY_MS, at);
  if (at.wasHung) recordError(state, FRAMEWORK, 'the engine was hung, and a new one took its place');
  return true;
}

async function main(): Promise<void> {
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP'] as const) process.on(signal, leave);
  process.on('uncaughtException', (error) => {
    recordError(state, FRAMEWORK, error);
    void leave();
  });
  supervisor.start();
  if (post && !(await settleIn(post))) return leave();
  const starter = new Socket({ fd: STARTER, allowHalfOpen: true });
  // ICU finds its locales once for the process, in 20 ms. Doing it here, while the worker starts, saves it the time.
  setTimeout(() => Intl.NumberFormat.supportedLocalesOf('en'), 2);
  serve(starter.on('close', () => residence || void leave()));
}

void main();

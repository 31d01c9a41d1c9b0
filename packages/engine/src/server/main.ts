/** The engine's process: it answers clients, and leaves when its window closes. `refresh/refresh.ts` draws. */

import { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import {
  FRAMEWORK,
  isAlive,
  killTree,
  messageOf,
  patience,
  recordError,
  removePath,
  tryTo,
  versionOf,
} from '@statusline-kit/core/internal';
import { DEFAULT_HOST, hostNamed, stateDir } from '@statusline-kit/hosts';
import { visibleHost } from '../address';
import { readLines } from '../connection';
import { makeEngineFolder } from '../folder';
import {
  buildIn,
  type ClientRequest,
  type EngineOptions,
  type Message,
  type Reply,
  serverIn,
} from '../protocol';
import { compileHere } from '../refresh/config';
import { openRefresher } from '../refresh/refresh';
import { openWatchdog } from '../watchdog/watchdog';
import { keepProcessAlive, trackChildren } from './contain';
import { serveFifos } from './fifo';
import { type Listener, listen, removeDeadEngines } from './listen';

const CHECK_EVERY_MS = 2000;
/** With no host to watch, the window counts as closed after this long without a request. */
const IDLE_MS = 13_000;
/** The time that a leaving engine has to save its checkpoints, and to finish a notification. */
const STOP_MS = 1000;
/** Past this, some segment is leaking, and a new engine is rid of that. */
const MAX_MEMORY_BYTES = 600 * 1024 * 1024;
/** Under the time for which a segment may block, since its store's writes count as its own. */
const HELD_FILE_MS = 150;
/** The descriptor on which `startEngine` gives us our first client. */
const STARTER = 3;

const [, , optionsJson = '', groupId = process.pid] = process.argv;
const { host: hostName, terminal, window, within, faults }: EngineOptions = JSON.parse(optionsJson);
const host = hostNamed(hostName) ?? DEFAULT_HOST;
const home = { folder: makeEngineFolder(within), group: Number(groupId) };
const state = stateDir(process.env);
const build = buildIn(__dirname);
const watchdog = openWatchdog({ ...home, faults });
const exit = keepProcessAlive(state, watchdog);
const killChildren = trackChildren(home.folder, watchdog);
const refresher = openRefresher(state, watchdog, host, terminal);
let listener: Listener | null = null;
let renewFifos: (() => void) | undefined;
let afterFirstFrame: (() => void) | undefined;
let askedAt = performance.now();
let isLeaving = false;

/** Ends with a kill, since the watchdog's thread or a stuck system call would hold up any gentler exit. */
async function leave(): Promise<never> {
  if (isLeaving) return new Promise(() => {});
  isLeaving = true;
  listener?.withdraw();
  await Promise.race([refresher.stop().catch(() => {}), sleep(STOP_MS)]);
  await killChildren();
  tryTo(() => home.folder && removePath(home.folder));
  await killTree(home.group);
  return exit();
}

/** It takes a few milliseconds, so the first frame goes out before it. */
function finishStarting(): void {
  if (!afterFirstFrame) return;
  afterFirstFrame();
  afterFirstFrame = undefined;
  // Otherwise V8 lets 30 MiB of garbage gather. Set any earlier, a flag makes it refuse all saved compiled code.
  setFlagsFromString('--optimize-for-size --semi-space-growth-factor=1');
}

/** `null` when another engine, or the Node client, has to take the request. */
async function draw(request: ClientRequest): Promise<string | null> {
  if (isLeaving) return null;
  askedAt = Infinity;
  const result = await watchdog.whileBusy(() => refresher.draw(request, listener !== null));
  askedAt = performance.now();
  switch (result.kind) {
    case 'frame':
      if (listener && afterFirstFrame) setImmediate(finishStarting);
      return result.output;
    case 'needs-whole-input':
      // The launcher takes an empty answer as its cue to run the Node client, which reads the rest of stdin.
      return null;
    case 'needs-new-engine':
      // The client sees its connection end, and starts one.
      return leave();
  }
}

async function replyTo(message: Message): Promise<Reply> {
  switch (message.kind) {
    case 'status':
      return { kind: 'status', memoryBytes: process.memoryUsage.rss(), upS: process.uptime() };
    case 'stop':
      // It is answered by the connection's end.
      return leave();
    case 'compile':
      return { kind: 'compiled', record: await compileHere(message, watchdog) };
    case 'draw': {
      if (message.build !== build) return leave();
      const output = await draw(message.request);
      if (renewFifos) setImmediate(renewFifos);
      return output === null
        ? { kind: 'elsewhere' }
        : { kind: 'frame', output, isResident: listener !== null };
    }
  }
}

function send(socket: Socket, reply: Reply): void {
  socket.write(`${JSON.stringify(reply)}\n`);
}

function serve(socket: Socket): void {
  socket.on('error', () => {}).on('end', () => (listener ? socket.end() : void leave()));
  readLines(socket, async (line) => {
    try {
      send(socket, await replyTo(JSON.parse(line)));
    } catch (error) {
      recordError(state, FRAMEWORK, error);
      socket.destroy();
    }
  });
}

/** Stays for as long as the window is open, the address is ours and this build is the one on disk. */
function stayWhileNeeded({ hasWindow }: Listener): void {
  const hostPid = visibleHost(host, process.env);
  const version = versionOf(serverIn(__dirname));
  setInterval(() => {
    // A host that waits for the person sends no requests.
    const isOpen =
      hostPid === null ? performance.now() - askedAt < IDLE_MS || refresher.isOwing() : isAlive(hostPid);
    const isSound =
      versionOf(serverIn(__dirname)) === version && process.memoryUsage.rss() < MAX_MEMORY_BYTES;
    if (!isOpen || !isSound || !hasWindow()) void leave();
  }, CHECK_EVERY_MS);
}

/** False when another engine has the window. One that cannot listen still draws for its first client. */
async function takeWindow(wanted: NonNullable<EngineOptions['window']>): Promise<boolean> {
  try {
    listener = await listen(wanted, home, serve);
  } catch (error) {
    recordError(state, FRAMEWORK, `the engine cannot stay, so each refresh starts one: ${messageOf(error)}`);
    return true;
  }
  if (!listener || !home.folder) return false;
  renewFifos = serveFifos(home.folder, build, draw);
  stayWhileNeeded(listener);
  setTimeout(removeDeadEngines, CHECK_EVERY_MS, state);
  if (wanted.wasHung) recordError(state, FRAMEWORK, 'the engine was hung, and a new one took its place');
  return true;
}

/** `onWarm` is called when an engine that stays has sent its first frame. */
export async function start(onWarm: () => void): Promise<void> {
  afterFirstFrame = onWarm;
  patience.ms = HELD_FILE_MS;
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP'] as const) process.on(signal, leave);
  const starter = new Socket({ fd: STARTER, allowHalfOpen: true }).on('error', () => {});
  if (home.folder) send(starter, { kind: 'started', folder: home.folder });
  if (window && !(await takeWindow(window))) return leave();
  // A client that has been cancelled by now will not ask for the FIFOs to be made.
  serve(starter.on('close', () => (listener ? renewFifos?.() : void leave())));
}

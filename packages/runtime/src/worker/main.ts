/** The engine's worker thread. It holds the config, the segments' data and the transcript's state, and draws. */
import { existsSync } from 'node:fs';
import { getHeapStatistics } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import { FRAMEWORK, recordError } from '@statusline-kit/core/errors';
import { withSystemCase } from '@statusline-kit/core/processes';
import { openRunner } from '@statusline-kit/core/runner';
import { isTimeToPrune, prune, stateDir } from '@statusline-kit/core/state';
import { lastResort } from '../protocol';
import { type FromWorker, SHARED, type ToWorker } from '../threads';
import { openFollower } from '../windows/follow';
import { openApart } from './apart';
import { contain } from './contain';
import { openDrawing } from './draw';
import { trackOwners } from './owners';

const TIDY_AFTER_MS = 10_000;
const IDLE_CHECK_MS = 100;
/** Past these, a config has been leaving timers or memory behind at each run, and a fresh worker is rid of them. */
const WORN = { resources: 100, heapBytes: 200 * 1024 * 1024 };

process.env = withSystemCase(process.env);
const shared: Int32Array = workerData;
const state = stateDir(process.env);
const guard = trackOwners(shared, tell);
const runner = openRunner({ state, guard });
const apart = openApart(guard);
const draw = openDrawing({ state, shared, runner, apart, guard, inZone });
const follower = openFollower(state, runner);
const ourZone = process.env.TZ;
let isTidyDue = false;
let idleTimer: NodeJS.Timeout | undefined;

function tell(message: FromWorker): void {
  parentPort?.postMessage(message);
}

/** A thread reads the time zone only as it starts. */
function inZone(zone: string | undefined): Promise<void> {
  return new Promise((resolve) => (zone === ourZone ? resolve() : tell({ kind: 'zone', zone })));
}

/** Windows cannot remove or rename a folder that a process works in, such as a worktree that Claude has left. */
function tellWhenIdle(): void {
  if (runner.isBusy()) idleTimer = setTimeout(tellWhenIdle, IDLE_CHECK_MS);
  else tell({ kind: 'idle' });
}

function tidy(): void {
  isTidyDue = false;
  // A state folder that has been removed must not come back.
  if (!existsSync(state)) return;
  runner.tidy();
  if (isTimeToPrune(state)) prune(state, Date.now());
}

async function stop(): Promise<void> {
  const notified = follower.stop();
  await Promise.all([apart.keepOnly([]), runner.stop()]);
  tidy();
  await notified;
  tell({ kind: 'done' });
}

function tidyOrRetire(): void {
  const isWorn =
    process.getActiveResourcesInfo().length > WORN.resources ||
    getHeapStatistics().used_heap_size > WORN.heapBytes;
  if (isWorn) void stop();
  else tidy();
}

async function obey(message: ToWorker): Promise<void> {
  if (message.kind === 'ping') return void Atomics.add(shared, SHARED.pulse, 1);
  if (message.kind === 'stop') return stop();
  clearTimeout(idleTimer);
  const { output, refresh } = await follower
    .between(() => draw(message))
    .catch((error) => {
      recordError(state, FRAMEWORK, error);
      return { output: lastResort(message.request), refresh: null };
    });
  tell({ kind: 'frame', output });
  follower.follow(refresh);
  if (process.platform === 'win32') tellWhenIdle();
  if (!isTidyDue) setTimeout(tidyOrRetire, TIDY_AFTER_MS);
  isTidyDue = true;
}

contain(state, guard, shared, tell);
parentPort?.on('message', obey);

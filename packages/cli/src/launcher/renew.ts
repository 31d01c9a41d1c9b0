import { FRAMEWORK, recordError } from '@statusline-kit/core/errors';
import {
  claimLock,
  containProcess,
  finishLoads,
  HARD_LIMIT_MS,
  parseInput,
  releaseLock,
  runFrame,
  slotsOf,
} from '@statusline-kit/core/runner';
import { openFiles, stateDir, type Watched } from '@statusline-kit/core/state';
import { startBackground } from '../refresh/background';
import { prepareJob } from '../refresh/job';
import { startWatchdog } from '../refresh/watchdog';
import { type FrameSlot, saveForLauncher, takeLauncherHandover } from './saved-frame';

/** Given by `launcher.sh`. */
export const RENEW_FLAG = '--renew-frame';

async function renew(slot: FrameSlot, rawInput: string): Promise<void> {
  const parsed = parseInput(rawInput);
  const askedAt = Date.now();
  const job = await prepareJob({ rawInput, configFile: null, now: askedAt }, parsed, openFiles());
  startWatchdog(slotsOf(job.config).flat(), job, []);

  const claims = (await runFrame(job)).leftOver.flatMap(({ work, slotKey, isolate }) => {
    const lock = isolate ? null : claimLock(job.state, work);
    return lock === null ? [] : [{ lock, slotKey }];
  });
  const slotKeys = claims.map(({ slotKey }) => slotKey);
  await finishLoads(job, slotKeys, { mode: 'settle', limitMs: HARD_LIMIT_MS });

  const request = { rawInput, configFile: null, now: Date.now() };
  const watched: Watched = new Map();
  const frame = await runFrame({
    ...(await prepareJob(request, parsed, openFiles(watched))),
    forecast: true,
  });
  const { total_duration_ms: asked } = parsed.input.cost;
  const clock = asked === null ? null : asked + request.now - askedAt;
  saveForLauncher(slot, { frame, clock, watched, startedAt: request.now });
  startBackground(request, frame.leftOver, job.state);
  for (const { lock } of claims) releaseLock(lock);
}

/**
 * For an idle window: recomputes what is due and saves the next frame. It does in one process what would take
 * three: a refresh to notice, the background to compute, and a refresh to show.
 */
export async function renewFrame(): Promise<never> {
  const exit = containProcess();
  const { slot, inputHead } = takeLauncherHandover(process.env);
  if (slot)
    await renew(slot, inputHead).catch((error) => recordError(stateDir(process.env), FRAMEWORK, error));
  return exit(0);
}

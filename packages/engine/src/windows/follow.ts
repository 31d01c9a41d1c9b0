/**
 * Claude Code runs no status line while it waits for the person, so the engine follows its window by itself. It
 * checks a few file times after each refresh, or each second without one, and looks again when they have changed.
 */
import { existsSync } from 'node:fs';
import { FRAMEWORK, recordError } from '@statusline-kit/core/errors';
import { hostPid } from '@statusline-kit/core/processes';
import type { Runner } from '@statusline-kit/core/runner';
import { claudeDir, hasChanged, openFiles, type Watched } from '@statusline-kit/core/state';
import { pruneRecords, statusFile } from '@statusline-kit/core/windows';
import { visibleHost, windowOf } from '../address';
import { withoutClock } from '../last-input';
import { branchOf, lookAt, type Refresh } from './look';
import { openPublisher, type Publisher } from './publish';
import type { Sighting } from './sighting';
import { TRIAL_SESSION } from './trial';

/** A little over the host's own interval, so that a window which is refreshed needs no wake-up of its own. */
const CHECK_MS = 1050;
/** Lets the frame reach the screen first. */
const AFTER_FRAME_MS = 10;
const MIN_GAP_MS = 200;
/** The clock alone moves an estimate, and settles a turn's end for a few seconds after the files change. */
const BUSY_GAP_MS = 900;
const SETTLING_MS = 3000;
const QUIET_GAP_MS = 60_000;

export interface Follower {
  /** Runs the drawing of a frame, which never overlaps a look: it would be given that look's older data. */
  between<T>(draw: () => Promise<T>): Promise<T>;
  /** Takes the window's latest refresh. `null` stops following until the next. */
  follow(refresh: Refresh | null): void;
  /** Clears away closed windows, this one included if it is. */
  stop(): Promise<void>;
}

interface Followed {
  refresh: Refresh;
  sessionId: string;
  publisher: Publisher;
  refreshedAt: number;
}

interface Look {
  at: number;
  input: string;
  watched: Watched;
  sighting: Sighting | null;
}

function publisherFor(state: string, { env }: Refresh, sessionId: string): Publisher {
  return openPublisher(state, { window: windowOf(env, sessionId) ?? sessionId, pid: visibleHost(env) });
}

/** Stamps the host's two files. That is done before they are read, so no change can slip in between. */
function watchHost({ env, parsed }: Refresh): Watched {
  const watched: Watched = new Map();
  const { stat } = openFiles(watched);
  const pid = hostPid(env);
  if (pid !== null) stat(statusFile(claudeDir(env), pid));
  if (parsed.input.transcript_path) stat(parsed.input.transcript_path);
  return watched;
}

export function openFollower(state: string, runner: Runner): Follower {
  let followed: Followed | null = null;
  let look: Look = { at: -Infinity, input: '', watched: new Map(), sighting: null };
  let branch: { name: string | null; watched: Watched } = { name: null, watched: new Map() };
  let changedAt = -Infinity;
  let timer: NodeJS.Timeout | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function between<T>(task: () => Promise<T>): Promise<T> {
    const result = queue.then(task);
    queue = result.catch(() => {});
    return result;
  }

  function later(step: () => void, ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(step, ms);
  }

  function publish({ publisher, ...current }: Followed): void {
    if (look.sighting)
      publisher.publish({ ...current, sighting: look.sighting, branch: branch.name }, Date.now());
  }

  async function lookAgain(): Promise<void> {
    const current = followed;
    // A state folder that has been removed must not come back.
    if (!current || !existsSync(state)) return;
    const { refresh, publisher } = current;
    const input = withoutClock(refresh.rawInput);
    if (input !== look.input || hasChanged(branch.watched)) {
      const watched: Watched = new Map();
      branch = { name: await branchOf(runner, refresh, watched), watched };
    }
    const [at, watched] = [performance.now(), watchHost(refresh)];
    if (look.input === '') pruneRecords(state, Date.now());
    if (at - look.at >= QUIET_GAP_MS) publisher.forget();
    look = { at, input, watched, sighting: await lookAt(runner, refresh, Date.now()) };
    publish(current);
  }

  async function lookAndGoOn(): Promise<void> {
    await between(lookAgain).catch((error) => recordError(state, FRAMEWORK, error));
    if (followed) later(check, CHECK_MS);
  }

  function check(): void {
    if (!followed) return;
    const now = performance.now();
    const hasNews =
      withoutClock(followed.refresh.rawInput) !== look.input ||
      hasChanged(look.watched) ||
      hasChanged(branch.watched);
    if (hasNews) changedAt = now;
    const isBusy = !look.sighting || look.sighting.state === 'working' || now - changedAt < SETTLING_MS;
    const dueInMs = look.at + (hasNews ? MIN_GAP_MS : isBusy ? BUSY_GAP_MS : QUIET_GAP_MS) - now;
    if (hasNews || dueInMs <= 0) {
      later(lookAndGoOn, Math.max(AFTER_FRAME_MS, dueInMs));
    } else {
      // Nothing is read for this, and as a rule nothing is written. An event that was held may be due.
      publish(followed);
      later(check, CHECK_MS);
    }
  }

  return {
    between,
    follow(refresh) {
      const sessionId = refresh?.parsed.input.session_id;
      if (!refresh || !sessionId || sessionId === TRIAL_SESSION) {
        followed = null;
        return;
      }
      const publisher = followed?.publisher ?? publisherFor(state, refresh, sessionId);
      followed = { refresh, sessionId, publisher, refreshedAt: Date.now() };
      later(check, AFTER_FRAME_MS);
    },
    async stop() {
      const publisher = followed?.publisher;
      followed = null;
      clearTimeout(timer);
      if (!publisher) return;
      pruneRecords(state, Date.now());
      await publisher.sent();
    },
  };
}

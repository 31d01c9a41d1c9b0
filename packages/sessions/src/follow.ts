/**
 * Claude Code runs no status line while it waits for the person, so the engine follows its window by itself: after
 * each refresh, and each second without one. The loads are pure, so while nothing changes that costs a few `stat` calls.
 */
import { existsSync } from 'node:fs';
import { isFields, type Segment } from '@statusline-kit/core';
import {
  FRAMEWORK,
  type FrameRequest,
  type Moment,
  type Runner,
  recordError,
  type Slot,
  slotsOf,
} from '@statusline-kit/core/internal';
import { context, contextBar } from '@statusline-kit/segment-context-bar';
import { limits, today } from '@statusline-kit/segment-cost';
import { eta } from '@statusline-kit/segment-eta';
import { git } from '@statusline-kit/segment-git';
import { activity, type WindowActivity } from './activity';
import { openBookkeeper } from './bookkeeper';
import { openPublisher, type Publisher, type WindowIdentity } from './publish';
import { pruneRecords } from './record';
import { templatesOf } from './templates';
import { saveWords } from './words';

/** The session that `doctor` draws to try the saved command. It is no window. */
export const TRIAL_SESSION = 'doctor';

/** A little over the host's own interval, so that a window which is refreshed needs no wake-up of its own. */
const EVERY_MS = 1050;
const MIN_GAP_MS = 200;

/** A refresh, as far as it is needed to look at its window again later. */
export type Refresh = Pick<
  FrameRequest,
  'config' | 'build' | 'restrictUnlisted' | 'rawInput' | 'parsed' | 'env'
> & {
  rows: readonly (readonly Slot[])[];
};

export interface Follower {
  /** Takes the window's latest refresh, and the world as its frame found it. */
  follow(refresh: Refresh, moment: Moment): void;
  /** Stops following until the next refresh. */
  pause(): void;
  /** Whether a notification has yet to go out. */
  isOwing(): boolean;
  /** Clears away closed windows, this one included if it is. */
  stop(): Promise<void>;
}

export interface FollowerOptions {
  state: string;
  runner: Runner;
  /** Runs a look, which must not overlap a frame: that would be given the look's older data. */
  inTurn(task: () => Promise<void>): Promise<void>;
  identify(refresh: Refresh, sessionId: string): WindowIdentity;
}

function slotOf(segment: Segment, skipsEarlierTurns = false): Slot {
  const slot = slotsOf({ lines: [segment] }, { id: 'window', isBuiltIn: () => true })[0]?.[0];
  if (!slot) throw new Error(`${segment.definition.name} has no slot`);
  return { ...slot, id: `${slot.id} of the window`, skipsEarlierTurns };
}

const BRANCH = slotOf(git({ status: false }));
/** Loading it is what passes this window's figures on to the others. The clock's moving is no reason to do that again. */
const LIMITS: Slot = {
  ...slotOf(limits()),
  load: (context) => limits.definition.load?.(Object.create(context, { now: { value: Date.now() } })),
};

/** Where the config has no `eta`, nobody has asked for the whole transcript to be read, or for history to be kept. */
function slotsFor(rows: Refresh['rows']): { rows: Refresh['rows']; activity: Slot } {
  const lists = ({ definition }: { definition: unknown }): boolean =>
    rows.flat().some((slot) => slot.definition === definition);
  return {
    rows: lists(eta) ? rows : [...rows, [slotOf(eta(), true)]],
    activity: slotOf(activity({ showsContext: lists(contextBar) || lists(context) }), !lists(eta)),
  };
}

function isActivity(data: unknown): data is WindowActivity {
  return isFields(data);
}

export function openFollower({ state, runner, inTurn, identify }: FollowerOptions): Follower {
  const bookkeeper = openBookkeeper(state, runner, slotOf(today()));
  let followed: { refresh: Refresh; sessionId: string; refreshedAt: number } | null = null;
  let publisher: Publisher | undefined;
  let slots: { of: Refresh['rows'] } & ReturnType<typeof slotsFor>;
  let lookedAt = -Infinity;
  let timer: NodeJS.Timeout | undefined;

  async function look(moment?: Moment): Promise<void> {
    const current = followed;
    if (!current) return;
    const { refresh, sessionId } = current;
    // A state folder that has been removed must not come back.
    if (!existsSync(state)) return;
    if (slots?.of !== refresh.rows) {
      slots = { of: refresh.rows, ...slotsFor(refresh.rows) };
      saveWords(state, templatesOf(refresh.config, refresh.build));
    }
    const request = { ...refresh, rows: slots.rows, now: moment?.now ?? Date.now() };
    const [data, repository] = await runner.load(request, [slots.activity, BRANCH, LIMITS], moment);
    if (!publisher) pruneRecords(state, Date.now());
    publisher ??= openPublisher(state, identify(refresh, sessionId));
    const branch = isFields(repository) && typeof repository.branch === 'string' ? repository.branch : null;
    if (isActivity(data)) publisher.publish({ ...current, activity: data, branch }, Date.now());
  }

  function lookIn(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(lookNow, ms);
  }

  function lookNow(moment?: Moment): void {
    lookedAt = performance.now();
    if (followed) lookIn(EVERY_MS);
    inTurn(() => look(moment?.input === followed?.refresh.parsed.input ? moment : undefined)).catch((error) =>
      recordError(state, FRAMEWORK, error),
    );
  }

  /** Unlike a look, this is never put off: the next refresh may be of another session. */
  function noteTotal(refresh: Refresh, moment: Moment): void {
    inTurn(() => bookkeeper.note({ ...refresh, now: moment.now }, moment)).catch((error) =>
      recordError(state, FRAMEWORK, error),
    );
  }

  function pause(): void {
    followed = null;
    clearTimeout(timer);
  }

  return {
    follow(refresh, moment) {
      const sessionId = refresh.parsed.input.session_id;
      if (!sessionId || sessionId === TRIAL_SESSION) return pause();
      followed = { refresh, sessionId, refreshedAt: Date.now() };
      if (bookkeeper.isDue(moment.input)) setImmediate(noteTotal, refresh, moment);
      const dueInMs = lookedAt + MIN_GAP_MS - performance.now();
      // The frame goes out first. At its own moment, all that it has loaded is reused.
      if (dueInMs <= 0) setImmediate(lookNow, moment);
      else lookIn(dueInMs);
    },
    pause,
    isOwing: () => followed !== null && publisher?.isOwing() === true,
    async stop() {
      pause();
      bookkeeper.stop();
      if (!publisher) return;
      pruneRecords(state, Date.now());
      await publisher.sent();
    },
  };
}

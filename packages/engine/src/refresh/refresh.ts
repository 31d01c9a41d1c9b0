/** One refresh in the engine: parse stdin, get the config, and have the runner draw. */

import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import { runnableHint } from '@statusline-kit/config';
import {
  DEFAULT_BUDGET_MS,
  describeFailure,
  FRAMEWORK,
  type Frame,
  HARD_LIMIT_MS,
  oneAtATime,
  openFiles,
  openRunner,
  recordError,
  type Slot,
  tryTo,
} from '@statusline-kit/core/internal';
import type { KnownHost } from '@statusline-kit/hosts';
import { openFollower, otherWindows, type Refresh } from '@statusline-kit/sessions';
import { visibleHost, windowOf } from '../address';
import { keepInputs, lastInput } from '../last-input';
import { type ClientRequest, lastResort } from '../protocol';
import { isTimeToPrune, prune } from '../prune';
import { openApart } from '../watchdog/apart';
import { restrict } from '../watchdog/faults';
import type { Watchdog } from '../watchdog/watchdog';
import { keepConfig } from './config';
import { rereadTimeZone } from './environment';
import { columnsOf } from './terminal';

/** A frame whose `--now` is further from the clock is a replay. */
const PRESENT_MS = 5000;
const TIDY_EVERY_MS = 10_000;
const IDLE_CHECK_MS = 100;

export type DrawResult =
  { kind: 'frame'; output: string } | { kind: 'needs-whole-input' | 'needs-new-engine' };

export interface Refresher {
  /** Never rejects. */
  draw(request: ClientRequest, isResident: boolean): Promise<DrawResult>;
  /** Whether a notification has yet to go out. */
  isOwing(): boolean;
  /** Ends the work that is under way, and saves what a later engine can use. */
  stop(): Promise<void>;
}

function toJson({ lines, segments }: Frame): string {
  const reports = segments.map(({ name, status, ms, text, data, isPending, error }) => ({
    name,
    status,
    ms: Math.round(ms * 100) / 100,
    text,
    data: data ?? null,
    ...(isPending && { pending: true }),
    ...(status === 'error' && { error: describeFailure(error).message }),
  }));
  return JSON.stringify({ lines, segments: reports });
}

/** One slot, for its data alone. */
function loadOnly(rows: Slot[][], slotId: string): Slot[][] {
  const slots = rows.flat().filter(({ id }) => id === slotId);
  return [
    slots.map((slot) => ({
      ...slot,
      when: true,
      display: {},
      definition: { ...slot.definition, render: () => '.' },
    })),
  ];
}

export function openRefresher(
  state: string,
  watchdog: Watchdog,
  host: KnownHost,
  terminal?: string,
): Refresher {
  const { adapter } = host;
  const runner = openRunner({ state, adapter, otherWindows, guard: watchdog });
  const apart = openApart(watchdog, host);
  const inTurn = oneAtATime();
  const follower = openFollower({
    state,
    runner,
    inTurn,
    identify: ({ env }, sessionId) => ({
      host,
      window: windowOf(host, env, sessionId) ?? sessionId,
      pid: visibleHost(host, env),
    }),
  });
  const configFor = keepConfig(watchdog, host);
  const keepInput = keepInputs(state, host);
  const complete = adapter.completeInputs?.(
    (sessionId) => lastInput(state, host, sessionId)?.transcript_path,
  );
  let isTidyDue = false;
  let idleTimer: NodeJS.Timeout | undefined;

  async function draw(request: ClientRequest, isResident: boolean): Promise<DrawResult> {
    const { rawInput, only } = request;
    const parsed = adapter.parseInput(rawInput);
    if (request.isFirstLine && !parsed.fields) return { kind: 'needs-whole-input' };
    parsed.problem = request.inputProblem ?? parsed.problem;

    // At every request, since a folder can be removed and made again under the same name.
    tryTo(() => process.chdir(request.cwd));
    const inForce = await configFor(request, parsed.input.workspace.project_dir);
    if (!inForce) return { kind: 'needs-new-engine' };
    const { config, build, env } = inForce;
    if (complete) parsed.input = complete(parsed.input, env);
    keepInput(parsed, rawInput);
    const budgetMs = only ? HARD_LIMIT_MS : (config.budgetMs ?? DEFAULT_BUDGET_MS);
    watchdog.setBudget(budgetMs);

    const { rows, restrictUnlisted, ...restricted } = restrict(
      only ? loadOnly(inForce.rows, only) : inForce.rows,
      {
        faults: watchdog.faults(),
        state,
        loadApart: isResident ? (slot) => apart.loadOf(slot.id, request) : null,
      },
    );
    void apart.keepOnly(restricted.apart);

    const isClockValid = request.now === undefined || /^\d{1,15}(\.\d+)?$/.test(request.now);
    const now = request.now !== undefined && isClockValid ? Number(request.now) : Date.now();
    const refresh: Refresh = {
      config: only ? { budgetMs } : config,
      build,
      rows,
      restrictUnlisted,
      rawInput,
      parsed,
      env,
    };
    const frame = await runner.draw({
      ...refresh,
      now,
      columns: terminal && !env.COLUMNS ? columnsOf(terminal) : null,
      notices: [
        ...(isClockValid ? [] : [{ cause: '--now takes epoch milliseconds' }]),
        ...inForce.notices,
        ...restricted.notices.map(({ cause, command = '' }) => ({
          cause,
          command: runnableHint(command, env, openFiles()),
        })),
      ],
      // With no later frame to show what arrives late, this one waits for it within its budget.
      settleMs: isResident || only ? undefined : budgetMs,
    });
    if (isResident && Math.abs(now - Date.now()) < PRESENT_MS) follower.follow(refresh, frame.moment);
    else follower.pause();
    return { kind: 'frame', output: `${request.json ? toJson(frame) : frame.lines.join('\n')}\n` };
  }

  /** Windows cannot remove or rename a folder that a process works in, such as a worktree that Claude has left. */
  function leaveFolderWhenIdle(): void {
    if (runner.isBusy()) idleTimer = setTimeout(leaveFolderWhenIdle, IDLE_CHECK_MS);
    else tryTo(() => process.chdir(parse(__dirname).root));
  }

  function tidy(): void {
    isTidyDue = false;
    rereadTimeZone();
    // A state folder that has been removed must not come back.
    if (!existsSync(state)) return;
    runner.tidy();
    if (isTimeToPrune(state)) prune(state, Date.now());
  }

  return {
    draw: (request, isResident) =>
      inTurn(async () => {
        clearTimeout(idleTimer);
        const result = await draw(request, isResident).catch((error): DrawResult => {
          recordError(state, FRAMEWORK, error);
          return { kind: 'frame', output: lastResort(request) };
        });
        if (process.platform === 'win32') leaveFolderWhenIdle();
        if (!isTidyDue) setTimeout(tidy, TIDY_EVERY_MS);
        isTidyDue = true;
        return result;
      }),
    isOwing: follower.isOwing,
    async stop() {
      const notified = follower.stop();
      await Promise.all([apart.keepOnly([]), runner.stop()]);
      tidy();
      await notified;
    },
  };
}

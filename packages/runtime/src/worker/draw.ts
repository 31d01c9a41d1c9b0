import { describeFailure } from '@statusline-kit/core/errors';
import { HARD_LIMIT_MS } from '@statusline-kit/core/processes';
import {
  DEFAULT_BUDGET_MS,
  type Frame,
  parseInput,
  type Runner,
  type Slot,
} from '@statusline-kit/core/runner';
import { keepInputs } from '../last-input';
import { type Offence, SHARED, type ToWorker } from '../threads';
import { findTranscripts } from '../transcript-path';
import type { Refresh } from '../windows/look';
import type { Apart } from './apart';
import { keepConfig } from './config';
import { restrain } from './offenders';
import type { OwnerGuard } from './owners';
import { openTopLevel } from './top-level';

/** A frame whose `--now` is further from the clock is a replay. */
const PRESENT_MS = 5000;

export interface DrawingOptions {
  state: string;
  shared: Int32Array;
  runner: Runner;
  apart: Apart;
  guard: OwnerGuard;
  /** Resolves only if this worker has that time zone. Otherwise another worker takes the request over. */
  inZone(zone: string | undefined): Promise<void>;
}

export interface Drawing {
  /** What the client is to print. */
  output: string;
  /** `null` when the frame is not that of an open window, at the present time. */
  refresh: Refresh | null;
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
      definition: { ...slot.definition, render: () => '' },
    })),
  ];
}

/** Gives the function that answers a request. */
export function openDrawing({
  state,
  shared,
  runner,
  apart,
  guard,
  inZone,
}: DrawingOptions): (order: ToWorker & { kind: 'draw' }) => Promise<Drawing> {
  let inForce: readonly Offence[] = [];
  const configFor = keepConfig(openTopLevel(guard, () => inForce));
  const keepInput = keepInputs(state);
  const transcriptOf = findTranscripts(state);

  return async ({ request, isResident, offences }) => {
    inForce = offences;
    const { rawInput, only } = request;
    const parsed = parseInput(rawInput);
    parsed.input.transcript_path = transcriptOf(parsed.input);
    keepInput(parsed.input, rawInput);
    const configured = await configFor(request, parsed.input.workspace.project_dir);
    await inZone(configured.env.TZ);
    const budgetMs = only ? HARD_LIMIT_MS : (configured.config.budgetMs ?? DEFAULT_BUDGET_MS);
    Atomics.store(shared, SHARED.budgetMs, budgetMs);

    const restrained = restrain(only ? loadOnly(configured.rows, only) : configured.rows, {
      offences,
      state,
      loadApart: isResident ? (slot) => (context) => apart.load(slot.id, request, context) : null,
    });
    void apart.keepOnly(restrained.apart);

    const isClockValid = request.now === undefined || /^\d{1,15}(\.\d+)?$/.test(request.now);
    const now = request.now !== undefined && isClockValid ? Number(request.now) : Date.now();
    const isWindow = isResident && Math.abs(now - Date.now()) < PRESENT_MS;
    const refresh: Refresh = {
      config: only ? { budgetMs } : configured.config,
      build: configured.build,
      rows: restrained.rows,
      restrainUnlisted: restrained.restrainUnlisted,
      rawInput,
      parsed: { ...parsed, problem: request.inputProblem ?? parsed.problem },
      env: configured.env,
    };
    const frame = await runner.draw({
      ...refresh,
      now,
      notices: [
        ...(isClockValid ? [] : ['--now takes epoch milliseconds']),
        ...configured.notices,
        ...restrained.notices.map(configured.hint),
      ],
      // With no later frame to show what arrives late, this one waits for it within its budget.
      settleMs: isResident || only ? undefined : budgetMs,
    });
    return {
      output: `${request.json ? toJson(frame) : frame.lines.join('\n')}\n`,
      refresh: isWindow ? refresh : null,
    };
  };
}

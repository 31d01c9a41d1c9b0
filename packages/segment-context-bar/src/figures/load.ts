import type { Context, Input } from '@statusline-kit/core';
import {
  credibleCompaction,
  type Figures,
  fixedTotal,
  percentOf,
  shareOut,
  type Tokens,
} from '../portable/figures';
import { HANDOVER_KEY, type Handover, MEMORY_KEY } from '../portable/handover';
import { estimateTokens, type Tally, tallyContext } from './estimate';
import { findWindow } from './find-window';
import { isOffGlobally, readPolicy } from './policy';
import { type Memory, parseHandover, parseMemory } from './saved';

/** The size of the latest request, or `null` before the first and right after a compaction. */
function reportedTokens({ context_window: reported }: Input): number | null {
  const usage = reported.current_usage;
  if (usage && usage.input_tokens !== null) {
    return (
      usage.input_tokens + (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0) ||
      null
    );
  }
  // Hosts that send no percentage send a running total here, which says nothing about the window.
  return (reported.used_percentage && reported.total_input_tokens) || null;
}

/** A handover is stale once the model has changed, or the mod has missed a compaction or a whole turn. */
function isCurrent({ at, model }: Handover, tally: Tally | null, input: Input): boolean {
  const baseId = (id: string): string => id.replace(/\[.*\]$/, '');
  if (input.model.id !== null && baseId(model) !== baseId(input.model.id)) return false;
  return at >= Math.max(tally?.compaction?.at ?? 0, tally?.turnStarts[0] ?? 0);
}

/** The size of a context that no response has measured yet. Never a figure from before a compaction. */
function expectedTokens(handover: Handover | null, tally: Tally | null, fixed: Tokens | null): number | null {
  if (handover && !handover.isMeasured) return handover.used;
  const summary = tally && !tally.hasResponse ? (tally.compaction?.summaryTokens ?? null) : null;
  return summary !== null && fixed ? fixedTotal(fixed) + summary : null;
}

/** `.claude.json` is large and ever changing, so it is read once for each prompt. `/config` counts as one. */
function readGlobal(context: Context, { global }: Memory): NonNullable<Memory['global']> {
  const promptId = context.input.prompt_id;
  return global && global.promptId === promptId ? global : { promptId, isOff: isOffGlobally(context) };
}

/** Works out the figures from the best source at hand. `null` when the host says nothing about the context. */
export async function loadFigures(context: Context): Promise<Figures | null> {
  const { input, sessionStore } = context;
  const reported = reportedTokens(input);
  const { used_percentage: percentage, context_window_size: limit } = input.context_window;
  // Right after a compaction the host says 0%, which is not a measurement.
  const reportedPercent = reported === null ? percentage || null : percentage;
  if (reported === null && reportedPercent === null && !limit) return null;

  const { state, partial } = await context.transcript.reduce(tallyContext);
  const tally = partial ? null : state;
  const memory = parseMemory(sessionStore.get(MEMORY_KEY));
  const handed = parseHandover(sessionStore.get(HANDOVER_KEY));
  const handover = handed && isCurrent(handed, tally, input) ? handed : null;
  const estimate = (tally && estimateTokens(tally, input.model.id)) ?? memory.tokens;
  const global = readGlobal(context, memory);
  const { window, compactsAt, last } = findWindow(context, {
    reading:
      reported !== null && reportedPercent !== null ? { used: reported, percent: reportedPercent } : null,
    policy: readPolicy(context, global.isOff),
    handover,
    last: memory.window,
  });
  sessionStore.set(MEMORY_KEY, { window: last, tokens: estimate, global } satisfies Memory);

  const fixed = handover?.tokens ?? estimate;
  const implied =
    window && reportedPercent !== null ? Math.round((window.tokens * reportedPercent) / 100) : null;
  // Some gateways give a response no usage until it has ended, and stdin then holds zeros.
  const measured = reported ?? (implied === null ? tally?.measured : null) ?? null;
  const used = measured ?? implied ?? expectedTokens(handover, tally, fixed);
  const isUsedEstimate = used !== null && measured === null;
  const percent = reportedPercent ?? (used !== null && window ? percentOf(used, window.tokens) : null);
  const source = used === null || !fixed ? 'total' : handover ? 'host' : 'transcript';
  return {
    used,
    window: window?.tokens ?? null,
    compactsAt: window && credibleCompaction(compactsAt, used, window.tokens),
    percent,
    source,
    categories: used === null ? [] : shareOut(used, fixed ?? {}),
    estimated: {
      used: isUsedEstimate,
      window: window?.isSettled === false,
      percent: isUsedEstimate && reportedPercent === null,
      categories:
        isUsedEstimate || source === 'transcript' || (used !== null && fixedTotal(fixed ?? {}) > used),
    },
  };
}

import type { Context, Input, Reply } from '@statusline-kit/core';
import type { Figures } from '../portable/figures';
import { HANDOVER_KEY, MEMORY_KEY } from '../portable/handover';
import { composeFigures, currentHandover, type Sources } from './compose';
import { estimateTokens } from './estimate';
import { findWindow } from './find-window';
import { isOffGlobally, readPolicy } from './policy';
import { type Memory, parseMemory } from './saved';
import { tallyContext } from './tally';

const DAY_MS = 86_400_000;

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

/** A reply that consults an advisor reads the context several times, and some hosts report the sum of those passes. */
function ofLastPass(reported: Sources['reported'], reply: Reply | null): Sources['reported'] {
  if (!reply?.usage || reply.contextTokens === null || reply.contextTokens === reported.used) return reported;
  const { input, cacheRead, cacheWrite } = reply.usage;
  return reported.used === input + cacheRead + cacheWrite
    ? { used: reply.contextTokens, percent: null }
    : reported;
}

/** `.claude.json` is large and ever changing, so it is read once for each prompt. `/config` counts as one. */
function isOffAtThisPrompt(context: Context): Promise<boolean> {
  return context.cache(`global ${context.input.prompt_id}`, { ttlMs: DAY_MS }, () => isOffGlobally(context));
}

/** Works out the figures from the best source at hand. `null` when the host says nothing about the context. */
export async function loadFigures(context: Context): Promise<Figures | null> {
  const { input, sessionStore, transcript } = context;
  const used = reportedTokens(input);
  const { used_percentage: percentage, context_window_size: limit } = input.context_window;
  // Right after a compaction the host says 0%, which is not a measurement.
  const percent = used === null ? percentage || null : percentage;
  if (used === null && percent === null && !limit) return null;

  const [{ state, partial }, reply] = await Promise.all([
    transcript.reduce(tallyContext),
    transcript.reply(),
  ]);
  const tally = partial ? null : state;
  const model = input.model.id;
  const memory = parseMemory(sessionStore.get(MEMORY_KEY));
  const handover = currentHandover(sessionStore.get(HANDOVER_KEY), tally, model);
  const estimate = (tally && estimateTokens(tally.characters, model)) ?? memory.tokens;
  const { frame, last } = findWindow(context, {
    reading: used !== null && percent !== null ? { used, percent } : null,
    policy: readPolicy(context, await isOffAtThisPrompt(context)),
    handover,
    last: memory.window,
  });
  sessionStore.set(MEMORY_KEY, { window: last, frame, tokens: estimate } satisfies Memory);
  return composeFigures({
    reported: ofLastPass({ used, percent }, reply),
    frame,
    estimate,
    tally,
    handover,
    model,
  });
}

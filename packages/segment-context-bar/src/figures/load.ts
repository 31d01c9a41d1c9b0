import type { Context, Input, Reply } from '@statusline-kit/core';
import type { Figures } from '../portable/figures';
import { HANDOVER_KEY, MEMORY_KEY } from '../portable/handover';
import { composeFigures, currentHandover, type Sources } from './compose';
import { estimateTokens } from './estimate';
import { findWindow } from './find-window';
import { type Memory, parseMemory } from './saved';
import { tallyContext } from './tally';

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

/** Works out the figures from the best source at hand. `null` when the host says nothing about the context. */
export async function loadFigures(context: Context): Promise<Figures | null> {
  const { input, host, sessionStore, transcript } = context;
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
  const charactersPerToken = host.charactersPerToken(model);
  const memory = parseMemory(sessionStore.get(MEMORY_KEY));
  const handover = currentHandover(sessionStore.get(HANDOVER_KEY), tally, model);
  const estimate = (tally && estimateTokens(tally.characters, charactersPerToken)) ?? memory.tokens;
  const { frame, last } = findWindow(context, {
    reading: used !== null && percent !== null ? { used, percent } : null,
    policy: host.compaction(),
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
    charactersPerToken,
  });
}

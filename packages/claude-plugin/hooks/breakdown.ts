import type { ContextCategory, SessionContextBreakdown } from 'claude-code';
import { withOverride } from '../../hosts/src/claude/threshold';
import { charactersPerToken } from '../../hosts/src/claude/transcript/context-change';
import {
  CATEGORY_IDS,
  type CategoryId,
  credibleCompaction,
  type Figures,
  percentOf,
  shareOut,
  type Tokens,
} from '../../segment-context-bar/src/portable/figures';
import { HANDOVER_VERSION, type Handover } from '../../segment-context-bar/src/portable/handover';
import type { Ledger } from '../../segment-context-bar/src/portable/ledger';
import { splitMessages } from '../../segment-context-bar/src/portable/messages';

/** The first hosts with mods give a category only its name. */
function idOf({ id, name }: ContextCategory): CategoryId | undefined {
  const given = id ?? name.toLowerCase().replace(' server', '').replaceAll(' ', '_');
  return CATEGORY_IDS.find((known) => known === given);
}

export function toHandover(
  breakdown: SessionContextBreakdown,
  at: number,
  percentOverride?: string,
): Handover {
  const { apiUsage: usage, autoCompactThreshold: threshold } = breakdown;
  const tokens: Tokens = {};
  for (const category of breakdown.categories) {
    const id = idOf(category);
    if (id && !category.isDeferred) tokens[id] = Math.round(category.tokens);
  }
  // The breakdown's own total is the sum of its estimates whenever that exceeds what the response measured.
  const measured = usage
    ? usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens
    : 0;
  return {
    version: HANDOVER_VERSION,
    at,
    model: breakdown.model,
    used: measured || Math.round(breakdown.totalTokens),
    isMeasured: measured > 0,
    window: breakdown.rawMaxTokens,
    compactsAt: threshold === undefined ? null : withOverride(threshold, percentOverride),
    tokens,
  };
}

/** `isWindowSettled` is false before the first request, when the host may not yet have chosen its window. */
export function toFigures(handover: Handover, isWindowSettled: boolean, ledger: Ledger | null): Figures {
  const { used, isMeasured, window, compactsAt, tokens, model } = handover;
  const categories = shareOut(used, tokens);
  return {
    used,
    window,
    compactsAt: credibleCompaction(compactsAt, used, window),
    percent: percentOf(used, window),
    source: 'host',
    categories,
    messages: ledger && splitMessages(ledger, { used, categories }, charactersPerToken(model)),
    estimated: {
      used: !isMeasured,
      window: !isWindowSettled,
      percent: !isMeasured,
      categories: true,
      messages: true,
    },
  };
}

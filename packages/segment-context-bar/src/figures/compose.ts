import {
  credibleCompaction,
  type Figures,
  fixedTotal,
  percentOf,
  shareOut,
  type Tokens,
} from '../portable/figures';
import type { Handover } from '../portable/handover';
import { splitMessages } from '../portable/messages';
import { parseHandover, type Room } from './saved';
import type { Tally } from './tally';

/** All that is known about the context. Any of it may be missing. */
export interface Sources {
  /** What the host says on stdin. */
  reported: { used: number | null; percent: number | null };
  frame: Room | null;
  /** The transcript's estimate of the fixed categories. */
  estimate: Tokens | null;
  tally: Tally | null;
  handover: Handover | null;
  charactersPerToken: number;
}

/** The mod's breakdown, unless the model has changed since, or the mod has missed a compaction or a whole turn. */
export function currentHandover(stored: unknown, tally: Tally | null, model: string | null): Handover | null {
  const handover = parseHandover(stored);
  const baseId = (id: string): string => id.replace(/\[.*\]$/, '');
  if (!handover || (model !== null && baseId(handover.model) !== baseId(model))) return null;
  return handover.at >= Math.max(tally?.compaction?.at ?? 0, tally?.turnStarts[0] ?? 0) ? handover : null;
}

/** The size of a context that no response has measured yet. Never a figure from before a compaction. */
function expectedTokens({ handover, tally }: Sources, fixed: Tokens | null): number | null {
  if (handover && !handover.isMeasured) return handover.used;
  const summary = tally && !tally.hasResponse ? (tally.compaction?.summaryTokens ?? null) : null;
  return summary !== null && fixed ? fixedTotal(fixed) + summary : null;
}

/** Takes each figure from the best source that has it. */
export function composeFigures(sources: Sources): Figures {
  const { reported, frame, tally, handover } = sources;
  const window = frame?.window.tokens ?? null;
  const fixed = handover?.tokens ?? sources.estimate;
  const implied =
    window !== null && reported.percent !== null ? Math.round((window * reported.percent) / 100) : null;
  // Some gateways give a response no usage until it has ended, and stdin then holds zeros.
  const measured = reported.used ?? (implied === null ? tally?.ledger.request?.total : null) ?? null;
  const used = measured ?? implied ?? expectedTokens(sources, fixed);
  const isUsedEstimate = used !== null && measured === null;
  const source = used === null || !fixed ? 'total' : handover ? 'host' : 'transcript';
  const categories = used === null ? [] : shareOut(used, fixed ?? {});
  return {
    used,
    window,
    compactsAt: frame && credibleCompaction(frame.compactsAt, used, frame.window.tokens),
    percent: reported.percent ?? (used !== null && window !== null ? percentOf(used, window) : null),
    source,
    categories,
    messages: tally && splitMessages(tally.ledger, { used, categories }, sources.charactersPerToken),
    estimated: {
      used: isUsedEstimate,
      window: frame?.window.isSettled === false,
      percent: isUsedEstimate && reported.percent === null,
      categories: isUsedEstimate || source !== 'total',
      messages: true,
    },
  };
}

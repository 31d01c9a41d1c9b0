import {
  type Context,
  defineSegment,
  type Segment,
  type Store,
  type TranscriptEvent,
} from '@statusline-kit/core';
import { composeFigures, currentHandover } from './figures/compose';
import { estimateTokens } from './figures/estimate';
import { savedWindows } from './figures/find-window';
import { parseMemory, type Room } from './figures/saved';
import { type Tally, tallyContext } from './figures/tally';
import { type ContextBarOptions, defaults } from './options';
import { type Details, detailsOf } from './portable/details';
import type { Figures } from './portable/figures';
import { HANDOVER_KEY, MEMORY_KEY, SEGMENT_NAME } from './portable/handover';
import { emptyLedger } from './portable/ledger';
import { drawReport } from './portable/report';
import { REPORT_NAME, REPORT_WORDS, type ReportWords } from './portable/words';
import { paint, penFor } from './render';

const STANDARD_LIMIT = 200_000;
const LONG_LIMIT = 1_000_000;

export type ReportData = Figures & Details;

/** What the status line has stored under a segment's name. */
export type Stores = (name: string) => Record<'store' | 'sessionStore', Pick<Store, 'get'>>;

/** Reads one session's transcript. What it learns, the items' targets included, stays in memory. */
export interface Inspection {
  add(event: TranscriptEvent): void;
  /** A segment that draws the report on what was added. Its data is a `ReportData`. */
  report(stores: Stores): Segment;
}

/** The window of a session for which the status line has noted none. Only stdin has the model's limit. */
function guessRoom(context: Context, store: Pick<Store, 'get'>, model: string | null, used: number): Room {
  const policy = context.host.compaction();
  const limit =
    context.host.charactersPerToken(model) === 4 && used <= STANDARD_LIMIT ? STANDARD_LIMIT : LONG_LIMIT;
  const usual = savedWindows(store).find(
    ({ setUp, tokens }) => setUp.split(/[ []/)[0] === model && tokens >= used,
  );
  const tokens = policy.window === null ? (usual?.tokens ?? limit) : Math.min(policy.window, limit);
  return { window: { tokens, isSettled: false }, compactsAt: policy.pointOf(tokens) };
}

function reportOn(tally: Tally, model: string | null, context: Context, stores: Stores): ReportData {
  const { store, sessionStore } = stores(SEGMENT_NAME);
  const charactersPerToken = context.host.charactersPerToken(model);
  const memory = parseMemory(sessionStore.get(MEMORY_KEY));
  const handover = currentHandover(sessionStore.get(HANDOVER_KEY), tally, model);
  const handed = handover && {
    window: { tokens: handover.window, isSettled: handover.isMeasured },
    compactsAt: handover.compactsAt,
  };
  const figures = composeFigures({
    reported: { used: null, percent: null },
    frame: memory.frame ?? handed ?? guessRoom(context, store, model, tally.ledger.request?.total ?? 0),
    estimate: estimateTokens(tally.characters, charactersPerToken) ?? memory.tokens,
    tally,
    handover,
    charactersPerToken,
  });
  return {
    ...figures,
    ...detailsOf(tally.ledger, figures, charactersPerToken, context.input.cwd ?? context.cwd),
  };
}

export function inspectSession(): Inspection {
  const start = (): Tally => ({ ...tallyContext.initial(), ledger: emptyLedger(true) });
  let tally = start();
  let model: string | null = null;
  return {
    add(event) {
      if (event.type === 'compaction') {
        // Until the next request the transcript does not describe the fixed categories again.
        tally = { ...start(), characters: tally.characters };
      }
      if (event.type === 'message' && !event.isSubagent) model = event.model ?? model;
      tally = tallyContext.step(tally, event);
    },
    report: (stores) =>
      defineSegment<ReportData, Required<ContextBarOptions>, ReportWords>({
        name: REPORT_NAME,
        words: REPORT_WORDS,
        defaults,
        load: (context) => reportOn(tally, model, context, stores),
        render(view) {
          const since = (at: number): string => view.format.duration(view.now - at, { smallest: 'minute' });
          const { words } = view;
          const rows = drawReport(view.data, view.data, view.width, { ...penFor(view), words, since });
          return { rows: rows.map((row) => row.map((piece) => paint(piece, view))) };
        },
      })(),
  };
}

import {
  type Clue,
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
import { advise } from './portable/advice/advise';
import { emptyEvidence, hasUncalledServer, note, noteCalls } from './portable/advice/evidence';
import type { Advice, Grounds } from './portable/advice/offer';
import { type Details, detailsOf } from './portable/details';
import type { Figures } from './portable/figures';
import { HANDOVER_KEY, MEMORY_KEY, SEGMENT_NAME } from './portable/handover';
import { emptyLedger } from './portable/ledger';
import { drawReport } from './portable/report';
import { REPORT_NAME, REPORT_WORDS, type ReportWords } from './portable/words';
import { paint, penFor } from './render';

const STANDARD_LIMIT = 200_000;
const LONG_LIMIT = 1_000_000;

/** The most rows that a segment may draw. Advice in a narrow terminal takes several times as many. */
const PAGE_ROWS = 40;
const PAGES = 4;

export type ReportData = Figures & Details & { advice: Advice[] };

/** What advice is put in. It is data, and a segment is given its phrases only to render. */
type Terms = Pick<Grounds, 'remedies' | 'words'>;

/** What the status line has stored under a segment's name. */
export type Stores = (name: string) => Record<'store' | 'sessionStore', Pick<Store, 'get'>>;

/** Reads one session's transcript. What it learns, the items' targets included, stays in memory. */
export interface Inspection {
  add(event: TranscriptEvent, clues: readonly Clue[]): void;
  /** Whether the subagents' transcripts could change the advice. */
  needsSubagents(): boolean;
  addSubagent(clues: readonly Clue[]): void;
  /** Segments that draw the report on what was added, one below the other. The data of each is the `ReportData`. */
  report(stores: Stores, terms: Terms): Segment[];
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

function reportOn(
  tally: Tally,
  model: string | null,
  context: Context,
  stores: Stores,
  grounds: Terms & Pick<Grounds, 'evidence'>,
): ReportData {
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
  const { ledger } = tally;
  const folder = context.input.cwd ?? context.cwd;
  return {
    ...figures,
    ...detailsOf(ledger, figures, charactersPerToken, folder),
    advice: advise({ ...grounds, figures, ledger, charactersPerToken, folder }),
  };
}

export function inspectSession(): Inspection {
  const start = (): Tally => ({ ...tallyContext.initial(), ledger: emptyLedger(true) });
  const evidence = emptyEvidence();
  let tally = start();
  let model: string | null = null;
  return {
    add(event, clues) {
      if (event.type === 'compaction') {
        // Until the next request the transcript does not describe the fixed categories again.
        tally = { ...start(), characters: tally.characters };
      }
      if (event.type === 'message' && !event.isSubagent) model = event.model ?? model;
      tally = tallyContext.step(tally, event);
      for (const clue of clues) note(evidence, clue, tally.ledger.requests);
    },
    needsSubagents: () => hasUncalledServer(evidence),
    addSubagent: (clues) => noteCalls(evidence, clues),
    report(stores, terms) {
      const page = defineSegment<ReportData, Required<ContextBarOptions> & { page: number }, ReportWords>({
        name: REPORT_NAME,
        words: REPORT_WORDS,
        defaults: { ...defaults, page: 0 },
        load: (context) => reportOn(tally, model, context, stores, { ...terms, evidence }),
        render(view) {
          const since = (at: number): string => view.format.duration(view.now - at, { smallest: 'minute' });
          const { words, options } = view;
          const rows = drawReport(view.data, view.data, view.width, { ...penFor(view), words, since });
          const own = rows.slice(options.page * PAGE_ROWS, (options.page + 1) * PAGE_ROWS);
          return { rows: own.map((row) => row.map((piece) => paint(piece, view))) };
        },
      });
      return Array.from({ length: PAGES }, (_, index) => page({ page: index }));
    },
  };
}

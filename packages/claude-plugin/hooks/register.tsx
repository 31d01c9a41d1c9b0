import type { CommandRunResult, Elements, EngineInterface, Register, RenderElement } from 'claude-code';
import { defaultThreshold } from '../../hosts/src/claude/threshold';
import { charactersPerToken } from '../../hosts/src/claude/transcript/context-change';
import { remedies } from '../../hosts/src/claude/transcript/remedies';
import { advise } from '../../segment-context-bar/src/portable/advice/advise';
import type { Advice } from '../../segment-context-bar/src/portable/advice/offer';
import { drawBand } from '../../segment-context-bar/src/portable/band';
import { type Details, detailsOf } from '../../segment-context-bar/src/portable/details';
import type { Figures } from '../../segment-context-bar/src/portable/figures';
import {
  HANDOVER_KEY,
  type Handover,
  MEMORY_KEY,
  SEGMENT_NAME,
} from '../../segment-context-bar/src/portable/handover';
import { emptyLedger } from '../../segment-context-bar/src/portable/ledger';
import type { Piece } from '../../segment-context-bar/src/portable/pen';
import { drawReport } from '../../segment-context-bar/src/portable/report';
import { toFigures, toHandover } from './breakdown';
import { passNotificationsOn } from './notify';
import { penFor, styleOf } from './paint';
import { readTranscript } from './session-files';
import { beginTurn, endTurn, registerSpinner } from './spinner';
import { savedWords, stateFolder } from './state';
import type { Reading } from './transcript';

/** In `$.store`: what the user last chose with `/context-bar`. */
const CHOICE_KEY = 'isBandShown';

/** The host's figures lag a compaction or a command by some tenths of a second. */
const SETTLE_MS = 500;

/** Long enough for the status line's first run, so that the band does not flash up before it. */
const STATUS_LINE_WAIT_MS = 2000;

/** For the host's `[-]` button. The first hosts with mods count these cells as the band's, and draw over it. */
const BUTTON_CELLS = 5;

const SETUP_TIMEOUT_MS = 600_000;

const PANE_ID = 'context';
const PANE_ROWS = 36;

let figures: Figures | null = null;
let details: Details | null = null;
let advice: Advice[] = [];
let reading: Reading | null = null;
let words: Awaited<ReturnType<typeof savedWords>> = null;
let isPaneOpen = false;
let choice: boolean | null = null;
let isInStatusLine: boolean | null = null;
let hasRequested = false;

function isBandShown(): boolean {
  return choice ?? isInStatusLine === false;
}

/** The folder behind the segment's `sessionStore`. The host makes it with mode 700, as the segment would. */
async function sessionStore($: EngineInterface): Promise<string> {
  return `${await stateFolder($)}/sessions/${await $.session.id()}/${SEGMENT_NAME}`;
}

/** Until its first request the host reports the model's limit, and the last session's window is a better guess. */
async function likelyWindow(
  $: EngineInterface,
  handover: Handover,
  isSettled: boolean,
): Promise<Partial<Handover>> {
  const { model, window, compactsAt } = handover;
  const last = await $.store.get(`window:${model}`);
  if (isSettled && last !== window) await $.store.set(`window:${model}`, window);
  if (isSettled || compactsAt === null || typeof last !== 'number' || last >= window) return {};
  return { window: last, compactsAt: defaultThreshold(last, null) };
}

/** `cwd` follows a shell's `cd`, so it is only for a host that has no `root`. */
async function projectRoot($: EngineInterface): Promise<string> {
  try {
    return await $.session.root();
  } catch {
    return $.session.cwd();
  }
}

/** Takes the host's breakdown, for the band and for the status line. A `summary` makes no request. */
async function refresh($: EngineInterface): Promise<void> {
  const folder = await sessionStore($);
  const at = await $.clock.now();
  const { context } = await $.session.usage({ breakdown: 'summary' });
  if (!context.breakdown) return;
  const handover = toHandover(context.breakdown, at, await $.env.get('CLAUDE_AUTOCOMPACT_PCT_OVERRIDE'));
  const isSettled = hasRequested || handover.window < context.window;
  // Without the file the status line falls back on the transcript, so a full disk is no error of the turn's.
  await $.fs.write(`${folder}/${HANDOVER_KEY}.json`, JSON.stringify(handover)).catch(() => {});
  const likely = { ...handover, ...(await likelyWindow($, handover, isSettled)) };
  // There is no transcript before the first prompt, and the messages are then shown whole.
  if (isBandShown() || isPaneOpen) reading = await readTranscript($, reading, isPaneOpen).catch(() => null);
  words = await savedWords($);
  const root = await projectRoot($);
  figures = toFigures(likely, isSettled, reading?.ledger ?? null);
  const ledger = reading?.ledger ?? emptyLedger();
  const evidence = reading?.advising?.evidence;
  const rate = charactersPerToken(handover.model);
  details = detailsOf(ledger, figures, rate, root);
  const terms = { remedies, words: penFor(words, at).words.advice };
  advice = evidence
    ? advise({ ...terms, figures, ledger, evidence, charactersPerToken: rate, folder: root })
    : [];
  $.ui.invalidate('ui.render');
}

function refreshSoon($: EngineInterface): void {
  $.clock.after(SETTLE_MS, () => refresh($));
}

/** Keeps looking, because set-up or an edit to the config can bring the bar in at any time. */
function watchStatusLine($: EngineInterface): void {
  const timer = $.clock.every(STATUS_LINE_WAIT_MS, async () => {
    const isThere = await $.fs.exists(`${await sessionStore($)}/${MEMORY_KEY}.json`);
    if (isThere) timer.cancel();
    if (isThere === isInStatusLine) return;
    isInStatusLine = isThere;
    // By now the MCP servers have connected, too.
    await refresh($);
  });
}

/** Runs set-up or uninstall with no model turn. The command files do the same on a host without mods. */
async function manage($: EngineInterface, action: 'setup' | 'uninstall'): Promise<CommandRunResult> {
  const hasNode = await $.process.run(['node', '--version']).then(
    () => true,
    () => false,
  );
  if (!hasNode) {
    const remedy = `Get it from https://nodejs.org, restart Claude Code, and run /statusline-kit:${action} again.`;
    return { text: `This needs Node, which is not on PATH. ${remedy}`, exitCode: 1 };
  }
  if (action === 'setup') $.ui.toast('Setting up statusline-kit.');
  const script = `${$.plugin.root}/packages/claude-plugin/scripts/manage.mjs`;
  const { stdout, stderr, exitCode } = await $.process.run(['node', script, action], {
    timeoutMs: SETUP_TIMEOUT_MS,
  });
  return { text: (stdout + stderr).trim(), exitCode };
}

function drawRows({ Box, Text }: Pick<Elements['terminal'], 'Box' | 'Text'>, rows: Piece[][]): RenderElement {
  return (
    <Box flexDirection="column">
      {rows.map((row) => (
        <Text wrap="truncate">
          {row.map((piece) => (
            <Text {...styleOf(piece)}>{piece.text}</Text>
          ))}
        </Text>
      ))}
    </Box>
  );
}

export const register: Register = (on) => {
  on('session.start', async ($, e, next) => {
    await $.command.register({
      name: 'context-bar',
      description: 'Show or hide the context band',
      immediate: true,
    });
    await $.command.register({
      name: 'context-pane',
      description: 'Open or close a pane that shows what fills the context',
      immediate: true,
    });
    const stored = await $.store.get(CHOICE_KEY);
    choice = typeof stored === 'boolean' ? stored : null;
    watchStatusLine($);
    passNotificationsOn($);
    refreshSoon($);
    return next(e);
  });

  // Unlike `session.start`, this also follows `/clear` and `/resume`.
  on('classic.SessionStart', async ($, e, next) => {
    refreshSoon($);
    return next(e);
  });

  // The first request settles the window, and settings may have changed since the last turn.
  on('turn.start', async ($, e, next) => {
    if (e.agentId !== undefined) return next(e);
    refreshSoon($);
    // The first hosts with mods cannot name their process.
    await beginTurn($).catch(() => {});
    return next(e);
  });

  on('turn.complete', async ($, e, next) => {
    const result = await next(e);
    if (e.agentId !== undefined) return result;
    endTurn();
    hasRequested = true;
    // Awaited, so that the status line's run at the end of the turn finds the file.
    await refresh($);
    // The turn's last lines reach the transcript a moment later.
    if (isBandShown() || isPaneOpen) refreshSoon($);
    return result;
  });

  on('session.compact', async ($, e, next) => {
    const result = await next(e);
    if (e.agentId === undefined) refreshSoon($);
    return result;
  });

  on('classic.PostModelSwitch', async ($, e, next) => {
    refreshSoon($);
    return next(e);
  });

  on('command.run', { command: 'context-bar' }, async ($) => {
    choice = !isBandShown();
    await $.store.set(CHOICE_KEY, choice);
    await refresh($);
    return { text: `The context band is ${choice ? 'on' : 'off'}.` };
  });

  on('command.run', { command: 'context-pane' }, async ($) => {
    isPaneOpen = !isPaneOpen;
    await refresh($);
    if (isPaneOpen) await $.ui.open({ id: PANE_ID, title: 'Context', rows: PANE_ROWS });
    else await $.ui.close({ id: PANE_ID });
    return { text: `The context pane is ${isPaneOpen ? 'open' : 'closed'}.` };
  });

  on('ui.close', { id: PANE_ID }, (_, e, next) => {
    isPaneOpen = false;
    return next(e);
  });

  on('command.run', { command: 'statusline-kit:setup' }, ($) => manage($, 'setup'));
  on('command.run', { command: 'statusline-kit:uninstall' }, ($) => manage($, 'uninstall'));

  registerSpinner(on);

  on('ui.render', { component: 'AbovePrompt' }, async ($, e, next) => {
    const { hasSurvey, bodyColumns, maxRows } = e.props;
    if (!figures || !isBandShown() || hasSurvey || maxRows < 1) return next(e);
    const width = Math.min(bodyColumns, (e.viewport?.columns ?? Infinity) - BUTTON_CELLS);
    return drawRows($.ui.resolve(e), drawBand(figures, width, penFor(words, await $.clock.now()), maxRows));
  });

  on('ui.render', { component: 'Pane', requestId: PANE_ID }, async ($, e, next) => {
    if (!figures || !details) return next(e);
    const rows = drawReport(
      figures,
      { ...details, advice },
      e.props.bodyColumns,
      penFor(words, await $.clock.now()),
    );
    return drawRows($.ui.resolve(e), rows);
  });
};

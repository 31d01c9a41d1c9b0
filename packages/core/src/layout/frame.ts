import type { Config } from '../api/config';
import type { View } from '../api/view';
import type { Depth } from '../look/depth';
import { lookOf } from '../look/look';
import { paint } from '../look/paint';
import { rowStyleOf } from '../look/styles';
import { type Moment, newReads } from '../runner/reads';
import type { Outcome, Slot } from '../runner/slot';
import { cleanText } from '../text/clean';
import { textOf } from '../text/pieces';
import { type Ruler, rulers } from '../text/ruler';
import type { LineWords } from '../text/words';
import { withAttached } from './attach';
import type { Cell, Page } from './cell';
import type { Drawing } from './drawing';
import { formatProblems } from './format';
import { groupsOf } from './groups';
import { withinRows, withNotices } from './height';
import { layOutLines } from './line';
import { messageRow, noticeRows } from './notice';
import type { Problem } from './problem';
import { isSameRender, type Render, type Renders, rendererOf } from './render';
import { viewsOf } from './view';

const WIDTH_WHEN_UNKNOWN = 80;
const MAX_WIDTH = 2000;

/** What a frame is drawn for. */
export interface Setting {
  config: Config;
  moment: Moment;
  depth: Depth;
  /** The cells of a row that the host shows. `null` when it does not say. */
  cells: number | null;
  /** The most rows that the host draws. */
  maxRows: number;
  /** Times of day are written as `2:05 PM`. */
  hour12: boolean;
  words(): LineWords;
  /** Wraps measuring, which can load a library, so that the time is not held against a segment. */
  unguarded<T>(run: () => T): T;
}

export interface LayoutRequest extends Setting {
  rows: readonly (readonly Outcome[])[];
  notices: readonly Problem[];
  /** Wraps each run of a segment's `when`, `value` and `render`. It may throw. */
  supervise<T>(slot: Slot, run: () => T): T;
}

export interface DrawnFrame {
  lines: string[];
  /** `text` is unstyled and as drawn, or the longest form of a segment that had no room. */
  segments: (Outcome & { text: string })[];
}

/** Renders each segment, fits the rows to the host's width, and paints them. */
export type Layout = (request: LayoutRequest) => DrawnFrame;

/** A config's check cannot know the names of a segment that lists no `fields`. Its data tells them. */
function formatNotices({ slot: { name, definition, display }, data }: Outcome): Problem[] {
  if (definition.fields || data === null) return [];
  return formatProblems(display, definition, data)
    .slice(0, 1)
    .map((problem) => ({ cause: `${name}: ${problem}` }));
}

function pageOf({ config, depth, cells, words, unguarded }: Setting): Page {
  const look = lookOf(config, depth);
  const { measure, truncate } = rulers[config.ambiguousWidth ?? 1];
  const ruler: Ruler = {
    measure: (text) => unguarded(() => measure(text)),
    truncate: (text, cells, ellipsis) => unguarded(() => truncate(text, cells, ellipsis)),
  };
  const limit =
    cells === null ? MAX_WIDTH : Math.max(1, Math.min(MAX_WIDTH, cells - (config.rightMargin ?? 0)));
  return {
    look,
    style: rowStyleOf(look),
    ruler,
    words: words(),
    limit,
    width: cells === null ? WIDTH_WHEN_UNKNOWN : limit,
  };
}

/** A slot's view before it has any data. */
export function blankView(setting: Setting, slot: Slot): View {
  const page = pageOf(setting);
  return viewsOf(page, setting)({}, slot, page.width, newReads(setting.moment, 0));
}

/** `fallback` is drawn when no segment has anything to show. */
function layOut(
  request: LayoutRequest,
  page: Page,
  render: (outcome: Outcome, width: number) => Render,
  { notices, fallback }: { notices: Problem[]; fallback: string },
): DrawnFrame {
  const segments: DrawnFrame['segments'] = [];

  function toCell(outcome: Outcome): Omit<Cell, 'group'> | null {
    const segment = Object.assign({}, outcome, { text: '' });
    segments.push(segment);

    function redraw(width: number): Drawing | null {
      const { drawing, failure } = render(outcome, width);
      if (failure) Object.assign(segment, { status: 'error', error: failure.error });
      else if (!drawing && segment.status !== 'late') segment.status = 'empty';
      return drawing;
    }

    const drawing = redraw(page.width);
    if (!drawing) return null;
    const { label, icon, shape, staleMark } = drawing;
    const onPlaced = (text: string): void => {
      segment.text = text;
    };
    if (shape.texts[0]) onPlaced(textOf([...label, ...icon, ...shape.texts[0], ...staleMark]));
    const { priority, display } = outcome.slot;
    return {
      priority,
      attach: display.attach,
      drawing,
      isTight: display.merge === 'tight',
      redraw,
      onPlaced,
    };
  }

  /** Drops the cells that are attached to a segment with nothing to show. */
  function withoutLooseEnds(line: readonly Outcome[], cells: ReturnType<typeof toCell>[]): typeof cells {
    const reports = segments.slice(-line.length);
    const members = line.map(({ slot }, at) => ({
      attach: slot.display.attach,
      cell: cells[at] ?? null,
      report: reports[at],
    }));
    const kept = withAttached(members, ({ cell }) => cell !== null);
    return members.map((member) => {
      if (member.cell === null || kept.includes(member)) return member.cell;
      Object.assign(member.report ?? {}, { status: 'empty', text: '' });
      return null;
    });
  }

  const lines = request.rows.map((line) => {
    const cells = withoutLooseEnds(line, line.map(toCell));
    const groups = groupsOf(line.map(({ slot }, at) => ({ display: slot.display, isShown: !!cells[at] })));
    return groups.flatMap((group, at) => (cells[at] ? { group, ...cells[at] } : []));
  });
  const rows = layOutLines(withinRows(lines, request.maxRows, page.width), page, {
    isAligned: request.config.align ?? false,
    maxRows: request.maxRows,
  });
  if (rows.length === 0) rows.push(messageRow(fallback, 'muted', page));
  const below = notices.flatMap((notice) => noticeRows(notice, page));
  return { lines: paint(withNotices(rows, below, request.maxRows), page.look), segments };
}

/** Gives a layout that remembers its last frame. While every segment draws as it did then, that is the frame. */
export function openLayout(): Layout {
  let last:
    | { request: LayoutRequest; page: Page; renders: Renders; extras: string; frame: DrawnFrame }
    | undefined;

  return (request) => {
    const isSameSetting = (['config', 'depth', 'cells', 'hour12'] as const).every(
      (key) => last?.request[key] === request[key],
    );
    const before = isSameSetting ? last : undefined;
    const page = before?.page ?? pageOf(request);
    const renders: Renders = new Map();
    const render = rendererOf(request, page, { earlier: before?.renders, renders });
    const outcomes = request.rows.flat();
    const { display_name: name, id } = request.moment.input.model;
    const fallback = cleanText(name ?? id ?? '').trim() || 'statusline';
    const notices = [...request.notices, ...outcomes.flatMap(formatNotices)];
    const extras = JSON.stringify([fallback, notices]);

    const drawsTheSame = (then: Render): boolean => {
      const outcome = outcomes.find(({ slot }) => slot.id === then.outcome.slot.id);
      return outcome !== undefined && isSameRender(then, render(outcome, then.width));
    };
    const frame =
      before?.extras === extras && [...before.renders.values()].every(drawsTheSame)
        ? before.frame
        : layOut(request, page, render, { notices, fallback });
    last = { request, page, renders, extras, frame };
    // The data, the times and the errors of loads are this frame's own.
    const segments = frame.segments.map((drawn, at) => ({ ...drawn, ...outcomes[at], status: drawn.status }));
    return { lines: frame.lines, segments };
  };
}

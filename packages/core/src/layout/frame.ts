import type { Config } from '../api/config';
import type { Env } from '../api/context';
import type { Input } from '../api/input';
import type { View } from '../api/view';
import { lookOf } from '../look/look';
import { paint } from '../look/paint';
import { rowStyleOf } from '../look/styles';
import type { Outcome, Slot } from '../runner/slot';
import { clean } from '../text/clean';
import { textOf } from '../text/pieces';
import { type Ruler, rulers } from '../text/ruler';
import { withAttached } from './attach';
import type { Cell, Page } from './cell';
import { type Drawing, drawErrorMark, drawSegment } from './drawing';
import { formatProblems } from './format';
import { groupsOf } from './groups';
import { layOutLines } from './line';
import { messageRow, noticeRows } from './notice';
import type { Problem } from './problem';
import { viewsOf } from './view';

/** Claude Code keeps two cells free on each side of the line. */
export const HOST_MARGIN = 4;
const WIDTH_WHEN_UNKNOWN = 80;
const MAX_WIDTH = 2000;

/** What a frame is drawn for. */
export interface Setting {
  config: Config;
  input: Input;
  now: number;
  env: Env;
  /** The host's `statusLine.padding` setting. */
  padding: number;
  /** Times of day are written as `2:05 PM`. */
  hour12?: boolean;
  /** Wraps measuring, which can load a library, so that the time is not held against a segment. */
  unguarded?<T>(run: () => T): T;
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

function roomOf(env: Env, margin: number): Pick<Page, 'limit' | 'width'> {
  const columns = Math.floor(Number(env.COLUMNS));
  if (!(columns > 0)) return { limit: MAX_WIDTH, width: WIDTH_WHEN_UNKNOWN };
  const limit = Math.max(1, Math.min(MAX_WIDTH, columns - HOST_MARGIN - margin));
  return { limit, width: limit };
}

/** A config's check cannot know the names of a segment that lists no `fields`. Its data tells them. */
function formatNotices({ slot: { name, definition, display }, data }: Outcome): Problem[] {
  if (definition.fields || data === null) return [];
  return formatProblems(display, definition, data)
    .slice(0, 1)
    .map((problem) => ({ cause: `${name}: ${problem}` }));
}

function pageOf({ config, env, padding, unguarded = (run) => run() }: Setting): Page {
  const look = lookOf(config, env);
  const { measure, truncate } = rulers[config.ambiguousWidth ?? 1];
  const ruler: Ruler = {
    measure: (text) => unguarded(() => measure(text)),
    truncate: (text, cells, ellipsis) => unguarded(() => truncate(text, cells, ellipsis)),
  };
  return { look, style: rowStyleOf(look), ruler, ...roomOf(env, 2 * padding + (config.rightMargin ?? 0)) };
}

/** A slot's view before it has any data. */
export function blankView(setting: Setting, slot: Slot): View {
  const { look, ruler, width } = pageOf(setting);
  return viewsOf(look, ruler, setting)({}, slot, width);
}

/** Renders each segment, fits the rows to the host's width, and paints them. */
export function drawFrame(request: LayoutRequest): DrawnFrame {
  const { config, input } = request;
  const page = pageOf(request);
  const { look } = page;
  const viewOf = viewsOf(look, page.ruler, request);
  const segments: DrawnFrame['segments'] = [];

  function toCell(outcome: Outcome): Omit<Cell, 'group'> | null {
    const segment = Object.assign({}, outcome, { text: '' });
    segments.push(segment);
    if (outcome.status === 'empty' || outcome.status === 'late') return null;

    function redraw(width: number): Drawing | null {
      if (segment.status === 'error') return drawErrorMark(outcome.slot, look);
      try {
        const { slot, data } = outcome;
        const view = viewOf(data ?? {}, slot, width);
        const drawing = request.supervise(slot, () => drawSegment(outcome, view, page));
        if (!drawing) segment.status = 'empty';
        return drawing;
      } catch (error) {
        Object.assign(segment, { status: 'error', error });
        return drawErrorMark(outcome.slot, look);
      }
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
  const rows = layOutLines(lines, page, config.align ?? false);
  if (rows.length === 0) {
    const name = clean(input.model.display_name ?? input.model.id ?? '').trim();
    rows.push(messageRow(name || 'statusline', 'muted', page));
  }
  for (const notice of [...request.notices, ...segments.flatMap(formatNotices)])
    rows.push(...noticeRows(notice, page));
  return { lines: paint(rows, look), segments };
}

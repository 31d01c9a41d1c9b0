import { GRADIENT_NOTE, isGradient } from '../colors';
import { addNote, type Entry, type Outcome } from '../entry';
import { widgetStyle } from '../look';
import type { Settings, Widget } from '../settings';
import { CUSTOM } from './custom';
import { GIT } from './git';
import { JJ } from './jj';
import { type Kind, sourceOf } from './kind';
import { SESSION } from './session';
import { TOKENS } from './tokens';
import { USAGE } from './usage';

/** Every widget of ccstatusline 2.2.30 but `separator`, which is a setting here. */
export const KINDS: ReadonlyMap<string, Kind> = new Map(
  Object.entries({ ...SESSION, ...GIT, ...JJ, ...TOKENS, ...USAGE, ...CUSTOM }),
);

export interface Carried {
  widget: Widget;
  /** `null` for a separator, and for a widget that is left out. */
  entry: Entry | null;
  outcome: Outcome;
}

/** The segment for one widget, with its colours. How it meets its neighbours is the row's concern. */
export function carry(widget: Widget, settings: Settings): Carried {
  const { type } = widget;
  const outcome: Outcome = { type, as: type === 'separator' ? type : null, note: null };
  const notes = new Set<string>();
  const source = sourceOf(widget, settings, (note) => notes.add(note));
  const carried: Carried = {
    widget,
    entry: null,
    outcome,
  };
  if (type === 'separator') return carried;

  const kind = KINDS.get(type);
  const entry =
    kind?.carry(source) ?? (type ? `"${type}" is an unknown widget.` : 'This widget has no type.');
  if (typeof entry === 'string') {
    addNote(outcome, entry);
    return carried;
  }
  outcome.as = entry.use;
  if (entry.use === 'spacer') return { ...carried, entry };
  if (isGradient(widget.color)) notes.add(GRADIENT_NOTE);
  if (widget.dim === 'parens') notes.add('Text in brackets is not dimmed.');
  for (const note of notes) addNote(outcome, note);
  const style = widgetStyle(widget, kind?.color, settings);
  return { ...carried, entry: { ...entry, display: { ...entry.display, style } } };
}

import type { Condition, Display } from '@statusline-kit/core';
import type { Entry } from '../entry';
import type { Settings, Widget } from '../settings';

/** One widget, with the questions that every kind asks of it. */
export interface Source extends Widget {
  /** The label, unless the widget shows its value alone. */
  label(text: string): string | undefined;
  /** Whether a switch in its metadata is on. */
  has(name: string): boolean;
  /** Whether it is set to hide in this state. Up to version 3, each state had a switch of its own. */
  hides(state: string, oldSwitch?: string): boolean;
  /** The condition that hides it while `field` is below `least`, if it is set to hide in this state. */
  unlessZero(field: string, state?: string, oldSwitch?: string, least?: number): Condition | undefined;
  /** A placeholder for a number, with the decimals that the settings ask for. */
  figure(field: string, unit: keyof typeof UNITS, decimals?: number): string;
  /** Records something that will differ. */
  note(text: string): void;
  settings: Settings;
}

/** How one type of widget is carried. */
export interface Kind {
  /** Its colour in ccstatusline, where the widget sets none. */
  color?: string;
  /** The segment that shows the same, or else the reason that there is none. */
  carry(source: Source): Entry | string;
}

export type Kinds = Readonly<Record<string, Kind>>;

/** For each unit of a format, the kind of number that ccstatusline takes it for, and its usual decimals. */
const UNITS = {
  tokens: { kind: 'token', usual: 1 },
  percent: { kind: 'percent', usual: 1 },
  usd: { kind: 'cost', usual: 2 },
  number: { kind: 'speed', usual: 1 },
};

export function sourceOf(widget: Widget, settings: Settings, note: (text: string) => void): Source {
  const rawValue = widget.rawValue || settings.minimalistMode;
  const has = (name: string): boolean => widget.metadata[name] === 'true';
  const hidden = widget.metadata.hide?.split(',').map((state) => state.trim()) ?? [];
  const hides = (state: string, oldSwitch = ''): boolean => hidden.includes(state) || has(oldSwitch);
  return {
    ...widget,
    rawValue,
    settings,
    note,
    has,
    hides,
    label: (text) => (rawValue ? undefined : text),
    unlessZero: (field, state = 'zero', oldSwitch = '', atLeast = 1) =>
      hides(state, oldSwitch) ? { field, atLeast } : undefined,
    figure(field, unit, usual = UNITS[unit].usual) {
      const { style, decimals = usual } =
        settings.numberFormat[UNITS[unit].kind] ?? widget.numberFormat ?? {};
      if (style === 'compact' && decimals > 0) note('Zeros after the decimal point are kept.');
      return `{${field}:${unit}.${style === 'whole' ? 0 : decimals}}`;
    },
  };
}

/** A share as the widget's `display` asks for it: after a bar, as a bar alone, or `null` for no bar. */
export function withBar(
  { metadata: { display: mode } }: Source,
  field: string,
  figure: string,
): string | null {
  if (mode === 'progress') return `[{${field}:bar.32}] ${figure}`;
  if (mode === 'progress-short') return `[{${field}:bar.16}] ${figure}`;
  if (mode === 'slider') return `{${field}:bar.10} ${figure}`;
  return mode === 'slider-only' ? `{${field}:bar.10}` : null;
}

/** One text while a field is true, and another while it is false. */
export function onOff(field: string, on: string, off: string): Display {
  return {
    format: `{${field}}`,
    thresholds: [
      { field, equals: true, format: on },
      { field, equals: false, format: off },
    ],
  };
}

import { messageOf } from '@statusline-kit/core/internal';
import { entriesOf, mayBeReplaced, rowsOf, type Seat, segmentAt } from './entries';
import { writeOutPresets } from './presets';
import { parseSource } from './syntax/source';
import { textOf } from './syntax/text';
import { type Format, isCollection, type Member, type Origin, Refusal, type Source } from './syntax/tree';

/** A value that only running the config would tell. */
export class Locked {
  constructor(readonly code: string) {}
}

/** A value as the file has it. */
export type Written = string | number | boolean | null | Locked | readonly Written[] | WrittenMap;

export interface WrittenMap {
  readonly [key: string]: Written;
}

export interface Entry {
  /** As written, on one line. */
  code: string;
  /** `null` for anything but a plain use of a factory. */
  factory: Origin | null;
  options: WrittenMap;
}

export interface Row {
  entries: Entry[];
  /** Its one entry is code that stands for any number of rows. */
  isSpread: boolean;
}

/** What an editor can know of a config without running it. */
export interface Outline {
  rows: Row[];
  /** Why the rows cannot be edited at all. */
  lock: string | null;
  settings: WrittenMap;
}

function codeOf({ text }: Source, member: Member): string {
  return textOf(text, member).replace(/^- /, '').replace(/\s+/g, ' ');
}

function written(source: Source, member: Member): Written {
  const { value } = member;
  if (value.kind === 'scalar') return value.value;
  if (!isCollection(value) || value.members.some(({ isSpread }) => isSpread)) {
    return new Locked(textOf(source.text, value).replace(/\s+/g, ' '));
  }
  return value.kind === 'list'
    ? value.members.map((item) => written(source, item))
    : writtenMap(source, value.members);
}

function writtenMap(source: Source, members: readonly Member[]): WrittenMap {
  return Object.fromEntries(
    members.flatMap((member) => (member.key === null ? [] : [[member.key, written(source, member)]])),
  );
}

function entryOf(source: Source, seat: Seat): Entry {
  const segment = segmentAt(source, seat);
  const { use: _, ...options } = writtenMap(source, segment?.options?.members ?? []);
  return { code: codeOf(source, seat.member), factory: segment?.factory ?? null, options };
}

function settingsOf(source: Source): WrittenMap {
  const members = source.root.members.filter(({ key }) => key !== 'lines' && key !== '$schema');
  const replaced = members.filter((member) => member.key !== null && mayBeReplaced(source, member));
  return {
    ...writtenMap(source, members),
    ...Object.fromEntries(replaced.map((member) => [member.key, new Locked(codeOf(source, member))])),
  };
}

export function outlineOf(text: string, format: Format): Outline {
  const given = parseSource(text, format);
  const settings = settingsOf(given);
  try {
    const source = writeOutPresets(given);
    const rows = rowsOf(source).map((row) => ({
      entries: entriesOf(row).map((seat) => entryOf(source, seat)),
      isSpread: row.member.isSpread,
    }));
    return { rows, lock: null, settings };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { rows: [], lock: messageOf(error), settings };
  }
}

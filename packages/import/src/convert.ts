import { isDeepStrictEqual } from 'node:util';
import type { DataConfig, Entry, Outcome } from './entry';
import { lookNotes, lookOf } from './look';
import { type Joint, type Link, linkRow } from './row';
import { NEWEST_VERSION, type Settings } from './settings';
import { carry } from './widgets/carry';

export interface Conversion {
  config: DataConfig;
  /** One for each widget, in order. */
  widgets: Outcome[];
  /** What differs in the line as a whole. */
  notes: string[];
}

/**
 * The separator that most segments have. It becomes the config's, so that only the others name their own. A blank
 * one is the last resort: only as a segment's own does it give way to that of a hidden neighbour.
 */
function commonest(links: readonly Link[]): Joint {
  const joints = links.flatMap(({ joint }) => (joint?.separator === undefined ? [] : joint));
  const count = (joint: Joint): number => joints.filter((other) => isDeepStrictEqual(other, joint)).length;
  const visible = joints.filter(({ separator }) => separator?.trim());
  return (
    (visible.length > 0 ? visible : joints).toSorted((a, b) => count(b) - count(a))[0] ?? { separator: '' }
  );
}

function entryOf({ entry, joint }: Link, common: Joint | null): Entry {
  const own: Joint = {};
  if (joint?.merge) own.merge = joint.merge === true && common?.separator === '' ? undefined : joint.merge;
  else if (joint && common) {
    if (joint.separator !== common.separator) own.separator = joint.separator;
    if (!isDeepStrictEqual(joint.separatorStyle, common.separatorStyle))
      own.separatorStyle = joint.separatorStyle ?? { role: 'muted' };
  }
  const { display, ...options } = entry;
  const all = { ...display, ...own };
  return Object.values(all).some((value) => value !== undefined) ? { ...options, display: all } : options;
}

/** The config that draws what these ccstatusline settings draw. Keys that are not needed are `undefined`. */
export function convert(settings: Settings): Conversion {
  const carried = settings.lines.map((line) => line.map((widget) => carry(widget, settings)));
  const rows = carried.map((row) => linkRow(row, settings)).filter((row) => row.length > 0);
  const common = settings.powerline.enabled ? null : commonest(rows.flat());
  const newer = `The file is of version ${settings.version}, which is newer than ${NEWEST_VERSION}. Settings that are new in it are left out.`;
  return {
    config: {
      ...lookOf(settings),
      ...common,
      lines: rows.map((row) => row.map((link) => entryOf(link, common))),
    },
    widgets: carried.flat().map(({ outcome }) => outcome),
    notes: [...(settings.version > NEWEST_VERSION ? [newer] : []), ...lookNotes(settings)],
  };
}

import type { Display } from '../api/segment';

/** Segments that are merged into one block. Each group is a separate object. */
export interface Group {
  /** Says what follows the block. */
  display: Display;
}

/**
 * The group of each segment of a line. A group ends with the separator of its last segment, shown or not. A blank
 * one gives way to the first real one that vanishes with a hidden neighbour, so that `a b | c` without `b` is `a | c`.
 */
export function groupsOf(line: readonly { display: Display; isShown: boolean }[]): Group[] {
  const groups: Group[] = [];
  let open: Group | undefined;
  let isOpenShown = false;
  let lastShown: Group | undefined;
  for (const { display, isShown } of line) {
    open ??= { display };
    open.display = display;
    isOpenShown ||= isShown;
    groups.push(open);
    if (display.merge) continue;
    if (isOpenShown) lastShown = open;
    else if (lastShown?.display.separator?.trim() === '' && display.separator?.trim() !== '') {
      lastShown.display = display;
    }
    open = undefined;
    isOpenShown = false;
  }
  return groups;
}

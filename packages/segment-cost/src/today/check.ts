import type { Store } from '@statusline-kit/core';
import { addMonth } from './archive';
import { type Link, listKeys, missingFrom, readCopy, readLines, readSummary } from './stored';
import { emptyTally } from './tally';

function isLogWhole(store: Store, link: Link): boolean {
  const copied = readCopy(store, link)?.readings ?? [];
  const { readings, isWhole } = readLines(store, link);
  return isWhole && missingFrom(readings, copied).length === 0;
}

/** The keys of the `today` segment's store that are damaged, or from a later version. It writes nothing. */
export function checkLedger(store: Store): { damaged: string[]; newer: string[] } {
  const { links, archived, newer } = listKeys(store);
  const checks = { log: isLogWhole, copy: readCopy, summary: readSummary };
  const damaged = [
    ...[...links].filter(([, link]) => !checks[link.kind](store, link)),
    ...[...archived].filter(([key]) => !addMonth(emptyTally(), store, key)),
  ];
  return { damaged: damaged.map(([key]) => key), newer };
}

import type { Store } from '@statusline-kit/core';
import { listKeys, missingFrom, readCopy, readLines, readSummary } from './stored';

function isLogWhole(store: Store, generation: number): boolean {
  const copied = readCopy(store, generation)?.readings ?? [];
  const { readings, isWhole } = readLines(store, generation);
  return isWhole && missingFrom(readings, copied).length === 0;
}

/** The keys of the `today` segment's store that are damaged, or from a later version. It writes nothing. */
export function checkLedger(store: Store): { damaged: string[]; newer: string[] } {
  const { known, newer } = listKeys(store);
  const checks = { log: isLogWhole, copy: readCopy, summary: readSummary };
  const damaged = [...known].filter(([, { kind, generation }]) => !checks[kind](store, generation));
  return { damaged: damaged.map(([key]) => key), newer };
}

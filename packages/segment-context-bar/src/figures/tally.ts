import type { ContextChange, Reducer } from '@statusline-kit/core';
import { emptyLedger, enterChange, type Ledger } from '../portable/ledger';
import { type Characters, withSize } from './estimate';

/** What the transcript says about the context since the last compaction. It holds no text. */
export interface Tally {
  characters: Characters;
  ledger: Ledger;
  /** The record that was counted last. A host can write one twice. */
  uuid: string | null;
  /** `summaryTokens` is all that the compaction left, but for the fixed categories. */
  compaction: { at: number | null; summaryTokens: number | null } | null;
  hasResponse: boolean;
  /** When the latest two turns began, the earlier first. */
  turnStarts: readonly [number | null, number | null];
}

function countRecord(tally: Tally, change: ContextChange | null): Tally {
  if (!change || (change.id !== null && change.id === tally.uuid)) return tally;
  const characters = change.fixed.reduce(withSize, tally.characters);
  const ledger = enterChange(tally.ledger, change);
  return characters === tally.characters && ledger === tally.ledger
    ? tally
    : { ...tally, characters, ledger, uuid: change.id };
}

export const tallyContext: Reducer<Tally> = {
  name: 'tally',
  version: 4,
  scope: 'context',
  initial: () => ({
    characters: {},
    ledger: emptyLedger(),
    uuid: null,
    compaction: null,
    hasResponse: false,
    turnStarts: [null, null],
  }),
  step(earlier, event) {
    const tally = countRecord(earlier, event.context);
    switch (event.type) {
      case 'compaction':
        return { ...tally, compaction: { at: event.at, summaryTokens: event.postTokens } };
      case 'turn-start':
        return { ...tally, turnStarts: [tally.turnStarts[1], event.at] };
      case 'message':
        return { ...tally, hasResponse: true };
      default:
        return tally;
    }
  },
};

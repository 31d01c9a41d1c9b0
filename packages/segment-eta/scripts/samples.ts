import type { TranscriptEvent } from '@statusline-kit/core';
import { turnsOf } from '../src/history/read';
import { lengthsOf } from '../src/history/summary';
import { type Evidence, evidenceOf } from '../src/model/estimate';
import { momentAt } from '../src/model/moment';
import { conversationReducer } from '../src/turn/conversation';
import type { FinishedTurn } from '../src/turn/finished';
import type { Checkpoint, Corpus, Person } from './tables';

/** What the product would know at a checkpoint, with the person's history and with none. */
export interface Sample {
  checkpoint: Checkpoint;
  warm: Evidence;
  cold: Evidence;
}

/** A sample for every checkpoint of every session. History grows through the first 70%, and is then frozen. */
export function samplesOf({ scorer, scan, epoch }: Corpus, { owner, learn, replay }: Person): Sample[] {
  const past: FinishedTurn[] = [];
  const noHistory = lengthsOf([]);
  return [...learn, ...replay].flatMap((table) => {
    const lengths = lengthsOf(past);
    const events: [event: TranscriptEvent, line: number][] = [];
    scan(table, (event, line) => events.push([event, line]));
    if (learn.includes(table)) past.push(...turnsOf((onEvent) => events.map(([event]) => onEvent(event))));

    const visible = scorer.visibleTimes(table.events);
    const conversation = conversationReducer.initial();
    let read = 0;
    return table.turns
      .filter((turn) => turn.outcome === 'complete')
      .flatMap((turn) => scorer.checkpointsOf(owner, table, turn, 'glance', visible))
      .flatMap((checkpoint) => {
        for (let next = events[read]; next && next[1] <= checkpoint.lines; next = events[++read]) {
          conversationReducer.step(conversation, next[0]);
        }
        const moment = momentAt(conversation, epoch + checkpoint.at);
        // A turn that no record opens cannot be seen until the model speaks.
        if (!moment) return [];
        return { checkpoint, warm: evidenceOf(moment, lengths), cold: evidenceOf(moment, noHistory) };
      });
  });
}

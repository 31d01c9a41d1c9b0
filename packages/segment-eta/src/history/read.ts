import { sessionAt, type TranscriptEvent } from '@statusline-kit/core';
import { type FinishedJob, finishedJob } from '../job/finished';
import { conversationReducer } from '../turn/conversation';
import { type FinishedTurn, finishedTurn } from '../turn/finished';

/** Gives every event of one transcript, in file order. */
export type Session = (onEvent: (event: TranscriptEvent) => void) => void;

export interface Finished {
  turns: FinishedTurn[];
  /** A job that was taken up again is here once for each end. */
  jobs: FinishedJob[];
}

/** Every turn and job of a session that ran to its end. */
export function finishedIn(session: Session): Finished {
  const finished: Finished = { turns: [], jobs: [] };
  const conversation = conversationReducer.initial();
  session((event) => {
    const { earlier, earlierJobs } = conversationReducer.step(conversation, event);
    // The conversation keeps only the latest few.
    finished.turns.push(...earlier.splice(0));
    finished.jobs.push(...earlierJobs.splice(0));
  });
  const turn = finishedTurn(conversation.trace);
  const job = finishedJob(conversation, sessionAt(conversation.session, conversation.trace?.clock.at ?? 0));
  return { turns: finished.turns.concat(turn ?? []), jobs: finished.jobs.concat(job ?? []) };
}

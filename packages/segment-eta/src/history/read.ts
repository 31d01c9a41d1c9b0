import type { TranscriptEvent } from '@statusline-kit/core';
import { conversationReducer } from '../turn/conversation';
import { type FinishedTurn, finishedTurn } from '../turn/finished';

/** Gives every event of one transcript, in file order. */
export type Session = (onEvent: (event: TranscriptEvent) => void) => void;

/** Every turn of a session that ran to its end. */
export function turnsOf(session: Session): FinishedTurn[] {
  const turns: (FinishedTurn | null)[] = [];
  const conversation = conversationReducer.initial();
  session((event) => {
    const { trace } = conversation;
    if (conversationReducer.step(conversation, event).trace !== trace) turns.push(finishedTurn(trace));
  });
  return [...turns, finishedTurn(conversation.trace)].filter((turn) => turn !== null);
}

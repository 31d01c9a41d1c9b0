import { sessionAt } from '@statusline-kit/core';
import type { Session } from '../history/read';
import { type Moment, momentAt } from '../model/moment';
import { workMsAt } from '../turn/clock';
import { conversationReducer } from '../turn/conversation';
import { type FinishedTurn, finishedTurn } from '../turn/finished';
import type { Trace } from '../turn/trace';
import { asWritten } from './as-written';

/** A turn with a longer silence is not scored, so there is no point in watching it. */
const MAX_SILENCE_S = 3600;

export interface Glance<T> {
  elapsedS: number;
  /** The work time that was left. */
  truthS: number;
  /** What `look` made of the moment. */
  seen: T;
}

export interface Watcher<T> {
  /** The work time between glances. */
  everyS: number;
  /** Must not keep `moment`, which changes as the replay goes on. */
  look(moment: Moment): T;
  onTurn(turn: FinishedTurn, glances: Glance<T>[]): void;
}

/** Plays a session back, and looks at each turn at fixed steps of work time, knowing only what was written by then. */
export function replay<T>(session: Session, { everyS, look, onTurn }: Watcher<T>): void {
  const conversation = conversationReducer.initial();
  let glances: Omit<Glance<T>, 'truthS'>[] = [];

  /** The first glance falls at a point that has nothing to do with the turn's length. */
  const nextGlanceMs = ({ startedAt }: Trace): number =>
    (startedAt % 997) * everyS + glances.length * everyS * 1000;

  function watchUntil(trace: Trace, time: number): void {
    const { clock } = trace;
    while (!trace.ended && nextGlanceMs(trace) < workMsAt(clock, time)) {
      const now = clock.at + nextGlanceMs(trace) - clock.workMs;
      const moment = momentAt(conversation, sessionAt(conversation.session, now), now);
      if (!moment || moment.silenceS > MAX_SILENCE_S) return;
      glances.push({ elapsedS: moment.elapsedS, seen: look(moment) });
    }
  }

  function close(trace: Trace | null): void {
    const turn = finishedTurn(trace);
    // The records do not say where in the turn a permission prompt fell, so here it counts as work.
    const lengthS = (trace?.clock.workMs ?? 0) / 1000;
    const judged = glances.map((glance) => ({ ...glance, truthS: lengthS - glance.elapsedS }));
    if (turn)
      onTurn(
        turn,
        judged.filter(({ truthS }) => truthS > 0),
      );
    glances = [];
  }

  asWritten(session, (event, writtenAt) => {
    const { trace } = conversation;
    if (trace && writtenAt !== null) watchUntil(trace, writtenAt);
    if (conversationReducer.step(conversation, event).trace !== trace) close(trace);
    else if (trace && event.type === 'tool-result' && event.rejected) {
      // The gap was a wait on the person after all.
      glances = glances.filter((glance) => glance.elapsedS * 1000 < trace.clock.workMs);
    }
  });
  close(conversation.trace);
}

import type { Transcript } from '../api/transcript';
import { followsClock, readSession, type SessionNow } from '../session/read';
import { judgeReply, replyReducer } from '../session/reply';
import { stampAt } from '../state/files';
import { sessionStore } from '../state/store';
import type { ReaderClient } from '../transcript/reader';
import { lentTo } from './data';
import { newReads, type Reads, readAlso, readClock } from './reads';
import type { FrameRun } from './run';
import type { Slot } from './slot';
import { type Sources, sourcesOf } from './sources';

/** The session's model, which is worked out once for all the segments of a frame. */
export interface SharedSession {
  answer: Promise<SessionNow>;
  reads: Reads;
  scans: Promise<void>[];
}

/** A client for our own reducers, whose states all segments share. */
function ourClient(run: FrameRun, { reads }: Sources, onPartial: ReaderClient['onPartial']): ReaderClient {
  return {
    identify: () => '',
    skipsEarlierTurns: false,
    supervise: (steps) => steps(),
    lend: (state) => state,
    onRead: (path) => void (reads.files.has(path) || reads.files.set(path, stampAt(path, run.moment.stamps))),
    onPartial,
  };
}

function shareSession(run: FrameRun, skipsEarlierTurns: boolean): SharedSession {
  const sources = sourcesOf(run, newReads(run.moment, Infinity));
  const { reads, window } = sources;
  const scans: Promise<void>[] = [];
  const client = { ...ourClient(run, sources, (scan) => scans.push(scan)), skipsEarlierTurns };
  const store = sessionStore(run.sessionFolder, { name: 'statusline-kit session' }, sources.stored);
  const reduce: Transcript['reduce'] = (reducer, file) => run.reader(client, reducer, file);
  const answer = readSession({ reduce, window, store, now: run.moment.now }).then((now) => {
    if (followsClock(now.session.state)) readClock(reads);
    return now;
  });
  return { answer, reads, scans };
}

/** `context.transcript` for one run of a slot's `load`. */
export function transcriptFor(run: FrameRun, slot: Slot, sources: Sources): Transcript {
  const { guard, reader } = run;
  const { input, window } = sources;
  const skipsEarlierTurns = slot.skipsEarlierTurns === true;
  const ours = ourClient(run, sources, (scan) => run.leave(slot, scan));
  const own: ReaderClient = {
    ...ours,
    identify: ({ initial, step }) => (slot.isBuiltIn ? slot.reducerId : `${slot.reducerId}${initial}${step}`),
    skipsEarlierTurns,
    supervise: (steps) => guard.run(slot, 'load', steps),
    lend: (state) => lentTo(slot, state),
  };

  async function sessionPart<Part extends keyof SessionNow>(part: Part): Promise<SessionNow[Part]> {
    const shared =
      run.sessions.get(skipsEarlierTurns) ?? guard.unguarded(() => shareSession(run, skipsEarlierTurns));
    run.sessions.set(skipsEarlierTurns, shared);
    const answer = await shared.answer;
    readAlso(sources.reads, shared.reads);
    for (const scan of shared.scans) run.leave(slot, scan);
    return lentTo(slot, answer[part]);
  }

  return {
    reduce: (reducer, file) => reader(own, reducer, file),
    turn: () => sessionPart('turn'),
    session: () => sessionPart('session'),
    async reply() {
      const model = input.model.id;
      const { state, partial } = await guard.unguarded(() => reader(ours, replyReducer(model)));
      if (!state.reply || partial) return null;
      return lentTo(slot, judgeReply(state.reply, model, window.host.status(), run.adapter.models));
    },
    subagentFiles: () => [...window.subagentFiles()],
  };
}

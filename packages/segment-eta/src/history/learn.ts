import type { Store } from '@statusline-kit/core';
import { add, append, JOBS, readAll, TURNS } from './log';
import { accountedFor, addNote, type Note, readNotes, replaceNotes } from './notes';
import { finishedIn, type Session } from './read';
import { type Counts, summarize } from './summarize';

/** One transcript. */
export interface Source {
  /** Changes whenever the file does, and gives nothing of its name away. */
  stamp: string;
  bytes: number;
  session: Session;
}

export interface Learned {
  /** Transcripts that were new, had changed, or had turns that history has lost. */
  read: number;
  /** Transcripts that were passed over to stay within `maxBytes`. */
  left: number;
  added: Counts;
  /** The oldest, which went to keep history within its caps. */
  dropped: Counts;
  total: Counts;
}

/**
 * Adds the finished turns and jobs of every transcript that history does not hold yet. Each is noted once they
 * are safe, so a run that is stopped goes on from there. `null` means that the store could not be written.
 */
export async function learn(
  store: Store,
  sources: readonly Source[],
  onRead: (source: Source) => Promise<void>,
  maxBytes = Infinity,
): Promise<Learned | null> {
  const [turns, jobs] = [readAll(store, TURNS), readAll(store, JOBS)];
  const before = { turns: turns.size, jobs: jobs.size };
  const [hasTurn, hasJob] = [accountedFor(turns, TURNS.cap), accountedFor(jobs, JOBS.cap)];
  const earlier = readNotes(store);
  const sound = new Map(
    earlier.filter((note) => note[1].every(hasTurn) && note[2].every(hasJob)).map((note) => [note[0], note]),
  );
  const notes = sources.flatMap(({ stamp }): Note[] => {
    const note = sound.get(stamp);
    return note ? [note] : [];
  });
  // The others are of files that have since changed or gone, or of turns that are about to be read again.
  if (notes.length < earlier.length) replaceNotes(store, notes);

  let [read, bytes] = [0, 0];
  for (const source of sources) {
    if (!sound.has(source.stamp) && bytes + source.bytes <= maxBytes) {
      const found = finishedIn(source.session);
      const newTurns = found.turns.filter((turn) => add(TURNS, turns, turn));
      const newJobs = found.jobs.filter((job) => add(JOBS, jobs, job));
      const note: Note = [source.stamp, found.turns.map(startOf), found.jobs.map(startOf)];
      if (!append(store, TURNS, newTurns) || !append(store, JOBS, newJobs) || !addNote(store, note))
        return null;
      read++;
      bytes += source.bytes;
    }
    await onRead(source);
  }
  const total = summarize(store);
  return (
    total && {
      read,
      left: sources.length - notes.length - read,
      added: { turns: turns.size - before.turns, jobs: jobs.size - before.jobs },
      dropped: { turns: Math.max(0, turns.size - total.turns), jobs: Math.max(0, jobs.size - total.jobs) },
      total,
    }
  );
}

function startOf({ startedAt }: { startedAt: number }): number {
  return startedAt;
}

/** Whether `learn` has ever read a transcript into this history. */
export function hasLearned(store: Store): boolean {
  return readNotes(store).length > 0;
}

/**
 * A fork's total includes its parent's at the time, and no record says how much that was. But it keeps the parent's
 * starting time, and has copies of the parent's records up to the total that it took over.
 */
import { tryTo } from '@statusline-kit/core/internal';
import type { SessionFile } from '../transcript/projects';
import { COMPACTION, MESSAGE, type Message, REPLY, type RunningTotal, TOTAL } from './kinds';
import { type Records, withRecords } from './records';
import type { SessionCost } from './session';

interface Checkpoint {
  session: string;
  total: RunningTotal;
  /** Of the last reply before it, and of a compaction since, which is where a fork's copies would begin. */
  ids: string[];
}

interface Course {
  checkpoints: Checkpoint[];
  /** The time of its first record and of each reply before its first total, by id, in the file's order. */
  opening: Map<string, number>;
}

function courseOf(session: string, records: Records): Course {
  const course: Course = { checkpoints: [], opening: new Map() };
  const idOf = (message?: Message): string[] => (message?.id ? [message.id] : []);
  const firstTotal = records.first(TOTAL);
  for (let total = firstTotal; total; total = records.first(TOTAL, total.end)) {
    const reply = records.last(REPLY, 0, total.start);
    const compaction = records.last(COMPACTION, reply?.end, total.start);
    course.checkpoints.push({
      session,
      total: total.value,
      ids: [reply?.value, compaction?.value].flatMap(idOf),
    });
  }
  for (let next = records.first(MESSAGE); next; next = records.first(REPLY, next.end, firstTotal?.start))
    if (next.value.id) course.opening.set(next.value.id, next.value.at);
  return course;
}

/** A total is never before the one that it goes on from. */
function inOrder(a: Checkpoint, b: Checkpoint): number {
  return a.total.usd - b.total.usd || a.total.openMs - b.total.openMs || (a.session < b.session ? -1 : 1);
}

/** The time of the first reply after the copies that end with one of `ids`. */
function timeAfter({ opening }: Course, ids: readonly string[]): number | undefined {
  const lastCopy = [...opening.keys()].findLastIndex((id) => ids.includes(id));
  return [...opening.values()][lastCopy + 1];
}

/**
 * Works out what each of some sessions with one starting time has inherited. `files` lacks those whose transcripts
 * are gone, of which only the last total is known.
 */
export function traceForks(
  family: readonly SessionCost[],
  files: ReadonlyMap<string, SessionFile>,
): SessionCost[] {
  const courses = new Map<string, Course>();
  for (const { id } of family) {
    const file = files.get(id);
    if (file)
      tryTo(() =>
        courses.set(
          id,
          withRecords(file, (records) => courseOf(id, records)),
        ),
      );
  }
  const all = [...courses.values()];
  const gone = family.filter(({ id }) => !courses.has(id));

  return family.map((session) => {
    const course = courses.get(session.id);
    const own = course?.checkpoints[0];
    if (!course || !own || session.inherited) return session;
    const { opening } = course;
    const isEarlier = (other?: Checkpoint): boolean =>
      other !== undefined && other.session !== session.id && inOrder(other, own) < 0;
    const idsAt = (time: number): string[] => [...opening].flatMap(([id, at]) => (at === time ? id : []));
    const parent = [
      ...all.flatMap(({ checkpoints }) => checkpoints),
      ...gone.flatMap(({ id, total, lastAt }) => (total ? { session: id, total, ids: idsAt(lastAt) } : [])),
    ]
      .filter((each) => isEarlier(each) && each.ids.some((id) => opening.has(id)))
      .sort(inOrder)
      .at(-1);
    if (parent) {
      const firstAt = Math.min(timeAfter(course, parent.ids) ?? Infinity, session.lastAt);
      return { ...session, inherited: parent.total, firstAt };
    }
    // Its parent is gone and had moved on, or was never read and has another fork.
    const [firstId = ''] = opening.keys();
    const sharesSome =
      gone.some(({ inherited, firstAt }) => !inherited && firstAt <= session.firstAt) ||
      all.some((other) => isEarlier(other.checkpoints[0]) && other.opening.has(firstId));
    return sharesSome ? { ...session, inherited: 'unknown' } : session;
  });
}

/**
 * A fork's total includes its parent's at the time, and no record says how much that was. But it keeps the parent's
 * starting time, and has copies of the parent's records up to the total that it took over.
 */
import { tryTo } from '@statusline-kit/core/internal';
import type { SessionFile } from '../transcript/projects';
import { fieldsOf, stringOf, timeOf } from '../transcript/values';
import { linesOf, recordIn } from './records';
import type { SessionCost } from './session';
import { type RunningTotal, replyIn, totalIn } from './total';

interface Checkpoint {
  session: string;
  total: RunningTotal;
  /** Of the last reply before it, and of the records since. */
  ids: string[];
}

interface Course {
  checkpoints: Checkpoint[];
  /** The time of each record before its first total, by id, in the file's order. */
  opening: Map<string, number | null>;
}

function courseOf(session: string, { path, size }: SessionFile): Course {
  const course: Course = { checkpoints: [], opening: new Map() };
  let ids: string[] = [];
  for (const line of linesOf(path, 0, size, 'first')) {
    const record = recordIn(line);
    const total = totalIn(record);
    if (total) course.checkpoints.push({ session, total, ids: [...ids] });
    const id = stringOf(record.uuid) ?? stringOf(fieldsOf(record.message).id);
    if (id === null) continue;
    if (replyIn(record)) ids = [];
    ids.push(id);
    if (course.checkpoints.length === 0) course.opening.set(id, timeOf(record.timestamp));
  }
  return course;
}

/** A total is never before the one that it goes on from. */
function inOrder(a: Checkpoint, b: Checkpoint): number {
  return a.total.usd - b.total.usd || a.total.openMs - b.total.openMs || (a.session < b.session ? -1 : 1);
}

/** The time of the first record after the copies that end with one of `ids`. */
function timeAfter({ opening }: Course, ids: readonly string[]): number | undefined {
  const lastCopy = [...opening.keys()].findLastIndex((id) => ids.includes(id));
  return [...opening.values()].slice(lastCopy + 1).find((at) => at !== null);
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
    if (file) tryTo(() => courses.set(id, courseOf(id, file)));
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

import type { Source } from '../history/learn';
import { lengthsOf, pacesOf } from '../history/summary';
import { estimateByCalls, secondsByFixedMedian } from '../model/calls';
import { estimateByModel, evidenceOf } from '../model/estimate';
import { estimateWithWorkers } from '../model/job';
import { glancesAtTurns, glancesAtWorkers } from './glances';
import type { Glance } from './replay';
import { type Guess, type Scores, scoresOf } from './scores';
import { finishedBefore, learnedAndLater, type Recorded, recordOf } from './sessions';

/** With fewer than these, to learn from and to replay, the figures would be noise. */
export const MIN_HISTORY_TURNS = 10;
export const MIN_REPLAYED_TURNS = 3;
const MIN_REPLAYED_JOBS = 3;

export type MethodName = 'model' | 'calls' | 'fixedMedian';
export type JobMethodName = 'model' | 'elapsed';

export interface Backtest {
  learned: { sessions: number; turns: number };
  replayed: { sessions: number; turns: number; glances: number };
  /** `null` when there is too little history. */
  methods: Record<MethodName, Scores> | null;
  /** The model's estimate and the truth at each glance, in seconds. */
  points: [estimate: number, truth: number][];
  /** Of the jobs with workers, in all the sessions. `methods` is `null` when they are too few. */
  jobs: { replayed: number; glances: number; methods: Record<JobMethodName, Scores> | null };
}

function scoresBy<Seen>(glances: Glance<Seen>[], guess: (seen: Seen) => Guess): Scores {
  return scoresOf(glances.map(({ elapsedS, truthS, seen }) => ({ elapsedS, truthS, ...guess(seen) })));
}

function turnGuesses(recorded: Recorded, learned: Recorded[]): Glance<Record<MethodName, Guess>>[] {
  const { turns } = finishedBefore(recorded, learned);
  const [lengths, paces] = [lengthsOf(turns), pacesOf(turns)];
  return glancesAtTurns(recorded, (moment) => ({
    model: estimateByModel(evidenceOf(moment, lengths)),
    calls: estimateByCalls(moment.trace, paces),
    fixedMedian: { remainingS: secondsByFixedMedian(moment.trace, paces) },
  })).flat();
}

function backtestJobs(sessions: Recorded[]): Backtest['jobs'] {
  const jobs = glancesAtWorkers(sessions);
  const glances = jobs.flat();
  return {
    replayed: jobs.length,
    glances: glances.length,
    methods:
      jobs.length >= MIN_REPLAYED_JOBS
        ? {
            model: scoresBy(glances, ({ evidence }) => estimateWithWorkers(evidence)),
            elapsed: scoresBy(glances, ({ elapsed }) => elapsed),
          }
        : null,
  };
}

/** Learns from the first 70% of the sessions and replays the rest. It neither reads nor changes the store. */
export async function backtest(
  sources: readonly Source[],
  onRead: (source: Source) => Promise<void>,
): Promise<Backtest> {
  const recorded: Recorded[] = [];
  for (const source of sources) {
    recorded.push(recordOf(source.session));
    await onRead(source);
  }
  const { learned, later } = learnedAndLater(recorded);
  const turnsIn = (sessions: Recorded[]): number =>
    sessions.reduce((sum, { turns }) => sum + turns.length, 0);
  const isEnough = turnsIn(learned) >= MIN_HISTORY_TURNS && turnsIn(later) >= MIN_REPLAYED_TURNS;
  const glances = isEnough ? later.flatMap((session) => turnGuesses(session, learned)) : [];
  const score = (method: MethodName): Scores => scoresBy(glances, (seen) => seen[method]);
  return {
    learned: { sessions: learned.length, turns: turnsIn(learned) },
    replayed: { sessions: later.length, turns: turnsIn(later), glances: glances.length },
    methods:
      glances.length > 0
        ? { model: score('model'), calls: score('calls'), fixedMedian: score('fixedMedian') }
        : null,
    points: glances.map(({ seen, truthS }) => [seen.model.remainingS, truthS]),
    jobs: backtestJobs([...learned, ...later]),
  };
}

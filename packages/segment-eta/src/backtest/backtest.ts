import type { Source } from '../history/learn';
import { add, oldestFirst, TURNS } from '../history/log';
import { finishedIn } from '../history/read';
import { lengthsOf, pacesOf } from '../history/summary';
import { estimateByCalls, secondsByFixedMedian } from '../model/calls';
import { estimateByModel, evidenceOf } from '../model/estimate';
import { type FinishedTurn, idOf } from '../turn/finished';
import { replay } from './replay';
import { type Scores, scoresOf, type Trial } from './scores';

export const LEARN_SHARE = 0.7;
export const GLANCE_S = 20;
/** With fewer turns than these, to learn from and to replay, the figures would be noise. */
export const MIN_HISTORY_TURNS = 10;
export const MIN_REPLAYED_TURNS = 3;

export type MethodName = 'model' | 'calls' | 'fixedMedian';

export interface Backtest {
  learned: { sessions: number; turns: number };
  replayed: { sessions: number; turns: number; glances: number };
  /** `null` when there is too little history. */
  methods: Record<MethodName, Scores> | null;
  /** The model's estimate and the truth at each glance, in seconds. */
  points: [estimate: number, truth: number][];
}

interface Recorded {
  source: Source;
  /** Never empty. */
  turns: FinishedTurn[];
}

/** Oldest first, each with only the turns that no earlier one holds: a fork repeats its parent's. */
function inOrder(sessions: Recorded[]): Recorded[] {
  const start = ({ turns }: Recorded, index: number): number => turns.at(index)?.startedAt ?? 0;
  const seen = new Map<string, FinishedTurn>();
  return sessions
    .toSorted((a, b) => start(a, 0) - start(b, 0) || start(a, -1) - start(b, -1))
    .map(({ source, turns }) => ({
      source,
      turns: turns.filter((turn) => !seen.has(idOf(turn)) && add(TURNS, seen, turn)),
    }))
    .filter(({ turns }) => turns.length > 0)
    .sort((a, b) => start(a, 0) - start(b, 0));
}

/** Replays one session's own turns, knowing only those of `history` that were over when it began. */
function trialsOf(
  { source, turns }: Recorded,
  history: readonly FinishedTurn[],
): Record<MethodName, Trial>[] {
  const past = history.filter((turn) => turn.startedAt + turn.workS * 1000 <= (turns[0]?.startedAt ?? 0));
  const [lengths, paces] = [lengthsOf(past), pacesOf(past)];
  const unscored = new Set(turns.map(idOf));
  const trials: Record<MethodName, Trial>[] = [];
  replay(source.session, {
    everyS: GLANCE_S,
    look: (moment) => ({
      model: estimateByModel(evidenceOf(moment, lengths)),
      calls: estimateByCalls(moment.trace, paces),
      fixedS: secondsByFixedMedian(moment.trace, paces),
    }),
    onTurn(turn, glances) {
      if (!unscored.delete(idOf(turn))) return;
      for (const { elapsedS, truthS, seen } of glances) {
        const truth = { elapsedS, truthS };
        trials.push({
          model: { ...truth, ...seen.model },
          calls: { ...truth, ...seen.calls },
          fixedMedian: { ...truth, remainingS: seen.fixedS },
        });
      }
    },
  });
  return trials;
}

/** Learns from the first 70% of the sessions and replays the rest. It neither reads nor changes the store. */
export async function backtest(
  sources: readonly Source[],
  onRead: (source: Source) => Promise<void>,
): Promise<Backtest> {
  const recorded: Recorded[] = [];
  for (const source of sources) {
    recorded.push({ source, turns: finishedIn(source.session).turns });
    await onRead(source);
  }
  const sessions = inOrder(recorded);
  const cut = Math.floor(sessions.length * LEARN_SHARE + 1e-9);
  const history = oldestFirst(sessions.slice(0, cut).flatMap(({ turns }) => turns));
  const later = sessions.slice(cut);
  const turns = later.reduce((sum, session) => sum + session.turns.length, 0);
  const isEnough = history.length >= MIN_HISTORY_TURNS && turns >= MIN_REPLAYED_TURNS;
  const trials = isEnough ? later.flatMap((session) => trialsOf(session, history)) : [];
  const score = (method: MethodName): Scores => scoresOf(trials.map((trial) => trial[method]));
  return {
    learned: { sessions: cut, turns: history.length },
    replayed: { sessions: later.length, turns, glances: trials.length },
    methods:
      trials.length > 0
        ? { model: score('model'), calls: score('calls'), fixedMedian: score('fixedMedian') }
        : null,
    points: trials.map(({ model }) => [model.remainingS, model.truthS]),
  };
}

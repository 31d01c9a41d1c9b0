import {
  type Backtest,
  GLANCE_S,
  type JobMethodName,
  type MethodName,
  MIN_HISTORY_TURNS,
  MIN_REPLAYED_TURNS,
  type Scores,
} from '@statusline-kit/segment-eta/commands';
import { counted } from '../../output/report';
import { plot } from './plot';

const METHODS: [MethodName, string][] = [
  ['model', 'this model'],
  ['calls', 'published'],
  ['fixedMedian', 'fixed median'],
];

const JOB_METHODS: [JobMethodName, string][] = [
  ['model', 'this model'],
  ['elapsed', 'as long again'],
];

const percent = (share: number | null): string => (share === null ? '-' : `${Math.round(share * 100)}%`);
const decimal = (value: number | null | undefined): string => value?.toFixed(2) ?? '-';

function tableOf<Name extends string>(columns: [Name, string][], methods: Record<Name, Scores>): string[] {
  const line = (name: string, cells: string[]): string =>
    name.padEnd(20) + cells.map((cell) => cell.padStart(15)).join('');
  const row = (name: string, show: (scores: Scores) => string): string =>
    line(
      name,
      columns.map(([method]) => show(methods[method])),
    );
  return [
    line(
      '',
      columns.map(([, title]) => title),
    ),
    row('within 2x', (scores) => percent(scores.within2x)),
    row('within 3x', (scores) => percent(scores.within3x)),
    row('median error', (scores) => percent(scores.medianError)),
    row('range coverage', (scores) => percent(scores.coverage)),
    row('range width', ({ rangeWidth }) => (rangeWidth === null ? '-' : `${Math.round(rangeWidth)}x`)),
    row('log error', (scores) => decimal(scores.logError)),
    ...['first', 'second', 'third', 'last'].map((name, quarter) =>
      row(`  ${name} quarter`, (scores) => decimal(scores.logErrorByQuarter[quarter])),
    ),
  ];
}

export function tooLittleHistory({ learned, replayed }: Backtest, folder: string): string {
  const found = `${counted(learned.turns + replayed.turns, 'finished turn')} in ${counted(learned.sessions + replayed.sessions, 'session')}`;
  const needed = `${MIN_HISTORY_TURNS} turns to learn from, then ${MIN_REPLAYED_TURNS} in later sessions, with one of over ${GLANCE_S} s`;
  return `Too little history for a backtest: ${folder} holds ${found}. It takes ${needed}.`;
}

export function reportOf(
  { learned, replayed, points }: Backtest,
  methods: Record<MethodName, Scores>,
): string[] {
  return [
    `Learned from ${counted(learned.turns, 'turn')} in your first ${counted(learned.sessions, 'session')}.`,
    `Replayed ${counted(replayed.turns, 'later turn')} with a glance every ${GLANCE_S} s: ${counted(replayed.glances, 'estimate')}.`,
    '',
    ...tableOf(METHODS, methods),
    '',
    'A log error of 1 is a typical miss of 2x. The range should cover 70%.',
    '',
    ...plot(points),
  ];
}

/** Nothing for a person who has had no job with workers. */
export function jobReportOf({ jobs: { replayed, glances, methods } }: Backtest): string[] {
  if (replayed === 0) return [];
  const jobs = `${counted(replayed, 'finished job')} with background agents, workflows or teammates`;
  return methods
    ? ['', `Replayed ${jobs}: ${counted(glances, 'estimate')}.`, '', ...tableOf(JOB_METHODS, methods)]
    : ['', `Found ${jobs}, which is too few to score.`];
}

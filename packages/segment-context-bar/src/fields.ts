import { estimateMark } from './portable/pen';

type Figure = 'used' | 'window' | 'percent';

/** Marks a field in a format when a figure that it follows from is an estimate. */
export function markOf(
  ...figures: Figure[]
): (view: { data: { estimated: Record<Figure, boolean> } }) => string {
  return ({ data }) => estimateMark(figures.some((figure) => data.estimated[figure]));
}

/** The fields that both segments have. */
export const sharedFields = {
  used: { description: 'Tokens in the context', mark: markOf('used') },
  window: { description: 'The size of the compaction window', mark: markOf('window') },
  compactsAt: { description: 'The tokens at which Claude Code compacts', mark: markOf('window') },
  percent: { description: 'The percentage of the window in use', mark: markOf('percent') },
  estimated: 'Which of the figures are estimates',
};

import type { EtaData } from '../data';
import type { EtaOptions } from '../options';
import { timeText, type Words } from './words';

const CALCULATING_S = 5;

/** `~4 min`, or `<1 min`. */
export function figureText(minutes: number, words: Words): string {
  return minutes === 0 ? timeText(0, words) : words.about(timeText(minutes, words));
}

/** The job's minutes, unless it is too young for them to mean anything. */
export function minutesLeft({ job }: EtaData): EtaData['shown'] {
  return job.crew !== null || (job.elapsedS ?? 0) >= CALCULATING_S ? job.shown : null;
}

/** The words in which the line gives the time left. `null` whenever it gives none. */
export function timeLeftText(data: EtaData, { mode }: Pick<EtaOptions, 'mode'>, words: Words): string | null {
  if (data.job.state !== 'running' || mode === 'facts' || data.waiting || data.compacting) return null;
  if (data.finishing) return words.finishing;
  const minutes = minutesLeft(data);
  return minutes && words.left(figureText(minutes.remaining, words));
}

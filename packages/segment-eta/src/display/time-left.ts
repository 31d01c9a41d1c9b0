import type { EtaData } from '../data';
import type { EtaOptions } from '../options';
import { timeText, type Words } from './words';

export const CALCULATING_S = 5;

/** `~4 min`, or `<1 min`. */
export function figureText(minutes: number, words: Words): string {
  return minutes === 0 ? timeText(0, words) : words.about(timeText(minutes, words));
}

/** The words in which the line gives the time left. `null` whenever it gives none. */
export function timeLeftText(data: EtaData, { mode }: Pick<EtaOptions, 'mode'>, words: Words): string | null {
  const { shown, elapsedS } = data;
  if (!shown || mode === 'facts' || data.waiting || data.compacting || (elapsedS ?? 0) < CALCULATING_S)
    return null;
  return words.left(figureText(shown.remaining, words));
}

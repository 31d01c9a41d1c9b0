import { mean, quarterOf } from '../src/backtest/scores';
import { SOON_S } from '../src/model/scale';
import { tenths } from '../src/outlook';

/** A figure or a word that comes back this soon after it left is a flicker. */
const FLICKER_S = 10;

/** What is on screen in one second. */
export interface Frame {
  minutes: number;
  progress: number;
  isFinishing: boolean;
  truthS: number;
}

/** One list of frames for each turn or job. */
export type Film = Frame[][];

type Test = (frame: Frame, index: number, frames: Frame[]) => boolean;

const percent = (frame?: Frame): number => Math.floor(100 * (frame?.progress ?? 0));

function count(film: Film, happens: Test): number {
  return film.reduce((sum, frames) => sum + frames.filter(happens).length, 0);
}

function perHour(film: Film, happens: Test): number {
  return tenths((3600 * count(film, happens)) / count(film, () => true));
}

function changes(field: keyof Frame): Test {
  return (frame, index, frames) => index > 0 && frame[field] !== frames[index - 1]?.[field];
}

function flickers(field: keyof Frame): Test {
  return (frame, index, frames) =>
    changes(field)(frame, index, frames) &&
    frames.slice(Math.max(0, index - FLICKER_S), index).some((old) => old[field] === frame[field]);
}

function stepsBack(points: number): Test {
  return (frame, index, frames) => percent(frames[index - 1]) > percent(frame) + points;
}

function byQuarter(film: Film, longerThanS: number): string {
  const long = film.filter((frames) => frames.length > longerThanS);
  const meanIn = (frames: Frame[], quarter: number): number =>
    mean(frames.filter((_, index) => quarterOf(index, frames.length) === quarter).map(percent));
  return [0, 1, 2, 3]
    .map((quarter) => Math.round(mean(long.map((frames) => meanIn(frames, quarter)))))
    .join(' ');
}

export function measure(film: Film): Record<string, number | string> {
  const finishing = film.flat().filter((frame) => frame.isFinishing);
  return {
    'changes of figure an hour': perHour(film, changes('minutes')),
    'flickers of figure an hour': perHour(film, flickers('minutes')),
    'finishing taken back an hour': perHour(
      film,
      (frame, index, frames) => !frame.isFinishing && frames[index - 1]?.isFinishing === true,
    ),
    'flickers of finishing an hour': perHour(film, flickers('isFinishing')),
    'seconds of finishing an hour': perHour(film, (frame) => frame.isFinishing),
    'share of those that are right': mean(finishing.map(({ truthS }) => +(truthS <= SOON_S))),
    'steps back an hour': perHour(film, stepsBack(0)),
    'of over 5 points': perHour(film, stepsBack(5)),
    'seconds an hour on a percentage 2 min old': perHour(
      film,
      (frame, index, frames) =>
        index >= 120 && frames.slice(index - 120, index).every((old) => percent(old) === percent(frame)),
    ),
    'log error of the figure': mean(
      film
        .flat()
        .map(({ minutes, truthS }) =>
          Math.abs(Math.log2(Math.max(0.5, minutes) / Math.max(0.5, truthS / 60))),
        ),
    ),
    'mean % by quarter, over 20 s': byQuarter(film, 20),
    'over 5 min': byQuarter(film, 300),
  };
}

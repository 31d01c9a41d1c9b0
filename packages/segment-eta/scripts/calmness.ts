import { replay } from '../src/backtest/replay';
import { mean, quarterOf } from '../src/backtest/scores';
import { type Calm, nextCalm, type Reading, roundMinutes, startCalm } from '../src/display/calm';
import { progressOf } from '../src/display/progress';
import { lengthsOf } from '../src/history/summary';
import { estimateByModel, evidenceOf } from '../src/model/estimate';
import { readPeople } from './people';

const USAGE = 'npm run eta:calmness -- <tables folder>';
/** A figure that comes back this soon after it left is a flicker. */
const FLICKER_S = 10;

/** What is on screen in one second. */
interface Frame {
  minutes: number;
  progress: number;
}

/** One list of frames for each turn. */
type Film = Frame[][];

function perHour(film: Film, happens: (frame: Frame, index: number, frames: Frame[]) => boolean): number {
  const seconds = film.reduce((sum, frames) => sum + frames.length, 0);
  return (
    Math.round((36_000 * film.reduce((sum, frames) => sum + frames.filter(happens).length, 0)) / seconds) / 10
  );
}

function measure(film: Film): Record<string, number | string> {
  const percent = (frame?: Frame): number => Math.floor(100 * (frame?.progress ?? 0));
  const changed = (frame: Frame, index: number, frames: Frame[]): boolean =>
    index > 0 && frame.minutes !== frames[index - 1]?.minutes;
  const byQuarter = (longerThanS: number): string => {
    const turns = film.filter((frames) => frames.length > longerThanS);
    const meanIn = (frames: Frame[], quarter: number): number =>
      mean(frames.filter((_, index) => quarterOf(index, frames.length) === quarter).map(percent));
    return [0, 1, 2, 3]
      .map((quarter) => Math.round(mean(turns.map((frames) => meanIn(frames, quarter)))))
      .join(' ');
  };
  return {
    'changes of figure an hour': perHour(film, changed),
    'flickers an hour': perHour(
      film,
      (frame, index, frames) =>
        changed(frame, index, frames) &&
        frames.slice(Math.max(0, index - FLICKER_S), index).some((old) => old.minutes === frame.minutes),
    ),
    'steps back an hour': perHour(
      film,
      (frame, index, frames) => percent(frames[index - 1]) > percent(frame),
    ),
    'of over 5 points': perHour(
      film,
      (frame, index, frames) => percent(frames[index - 1]) > percent(frame) + 5,
    ),
    'seconds an hour on a percentage 2 min old': perHour(
      film,
      (frame, index, frames) =>
        index >= 120 && frames.slice(index - 120, index).every((old) => percent(old) === percent(frame)),
    ),
    'log error of the figure': mean(
      film.flatMap((frames) =>
        frames.map(({ minutes }, index) =>
          Math.abs(Math.log2(Math.max(0.5, minutes) / Math.max(0.5, (frames.length - index) / 60))),
        ),
      ),
    ),
    'mean % by quarter, turns over 20 s': byQuarter(20),
    'turns over 5 min': byQuarter(300),
  };
}

function smooth(readings: Reading[]): Frame[] {
  let calm: Calm | undefined;
  return readings.map((reading) => {
    calm = calm ? nextCalm(calm, reading) : startCalm(reading);
    return { minutes: calm.shown.remaining, progress: calm.progress };
  });
}

const raw: Film = [];
const smoothed: Film = [];
for (const person of readPeople(process.argv[2], USAGE)) {
  const lengths = lengthsOf(person.learn.flatMap(({ turns }) => turns));
  for (const { session } of person.replay) {
    replay<Reading>(session, {
      everyS: 1,
      look(moment) {
        const estimate = estimateByModel(evidenceOf(moment, lengths));
        const totalSteps = moment.steps?.total ?? 0;
        return {
          workMs: moment.elapsedS * 1000,
          estimate,
          progress: progressOf(moment, estimate),
          totalSteps,
        };
      },
      onTurn(_, glances) {
        const readings = glances.map((glance) => glance.seen);
        raw.push(
          readings.map(({ estimate, progress }) => ({
            minutes: roundMinutes(estimate.remainingS),
            progress,
          })),
        );
        smoothed.push(smooth(readings));
      },
    });
  }
}
const [before, after] = [measure(raw), measure(smoothed)];
console.log(`${raw.length} turns, a frame for each second`);
console.table(
  Object.fromEntries(Object.keys(before).map((name) => [name, { before: before[name], after: after[name] }])),
);

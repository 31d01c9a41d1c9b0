import { glancesAtJobs, glancesAtTurns } from '../src/backtest/glances';
import type { Glance } from '../src/backtest/replay';
import { finishedBefore } from '../src/backtest/sessions';
import { type Calm, nextCalm, type Reading, roundMinutes } from '../src/display/calm';
import { type Finishing, isSaid, nextFinishing } from '../src/display/finishing';
import { barOf } from '../src/display/progress';
import { readingOfJob, readingOfTurn } from '../src/display/reading';
import { jobLengthsOf, lengthsOf } from '../src/history/summary';
import { estimateByModel, evidenceOf } from '../src/model/estimate';
import { estimateJob, jobEvidenceOf } from '../src/model/job';
import { type Frame, measure } from './film';
import { readPeople } from './people';

/** What the model says in one second. */
interface Seen {
  reading: Reading;
  soon: number;
}

function unsmoothed(glances: Glance<Seen>[]): Frame[] {
  return glances.map(({ seen: { reading, soon }, truthS }) => ({
    minutes: roundMinutes(reading.estimate.remainingS),
    progress: reading.progress,
    isFinishing: isSaid(nextFinishing(null, { soon, now: 60_000, seenAt: 0 })),
    truthS,
  }));
}

function asShown(glances: Glance<Seen>[]): Frame[] {
  let calm: Calm | undefined;
  let finishing: Finishing | null = null;
  return glances.map(({ seen: { reading, soon }, truthS }, second) => {
    calm = nextCalm(calm, reading);
    finishing = nextFinishing(finishing, { soon, now: second * 1000, seenAt: (second - 1) * 1000 });
    const isFinishing = isSaid(finishing);
    return {
      minutes: calm.shown.remaining,
      progress: barOf(calm.progress, isFinishing),
      isFinishing,
      truthS,
    };
  });
}

function report(noun: string, all: Glance<Seen>[][]): void {
  const [before, after] = [measure(all.map(unsmoothed)), measure(all.map(asShown))];
  const rows = Object.keys(before).map((name) => [name, { unsmoothed: before[name], shown: after[name] }]);
  console.log(`${all.length} ${noun}, a frame for each second`);
  if (all.length > 0) console.table(Object.fromEntries(rows));
}

const turns: Glance<Seen>[][] = [];
const jobs: Glance<Seen>[][] = [];
for (const { learned, later } of readPeople(
  process.argv[2],
  1,
  'npm run eta:calmness -- <transcripts folder>',
)) {
  const sessions = [...learned, ...later];
  for (const recorded of sessions) {
    const past = finishedBefore(recorded, sessions);
    const [lengths, jobLengths] = [lengthsOf(past.turns), jobLengthsOf(past.jobs)];
    const ofJobs = glancesAtJobs(
      recorded,
      ({ job, turn, now }) => {
        const ofTurn = turn && estimateByModel(evidenceOf(turn, lengths));
        const forecast = estimateJob(job, jobEvidenceOf(job, jobLengths[job.crew] ?? null), ofTurn, now);
        return { reading: readingOfJob(job, forecast), soon: forecast.soon };
      },
      1,
    );
    jobs.push(...ofJobs);
    if (!later.includes(recorded)) continue;
    const ofTurns = glancesAtTurns(
      recorded,
      (moment) => {
        const forecast = estimateByModel(evidenceOf(moment, lengths));
        return { reading: readingOfTurn(moment, forecast), soon: moment.hasWorkers ? 0 : forecast.soon };
      },
      1,
    );
    turns.push(...ofTurns);
  }
}
report('turns', turns);
report('jobs', jobs);

import { isFields } from '@statusline-kit/core';
import type { FinishedJob } from '../job/finished';
import { CREWS, type Crew } from '../job/job';
import type { FinishedTurn } from '../turn/finished';
import { type Bins, isAmount, isBins, quantileOf, toBins } from './bins';

const MAX_SKILLS = 30;
const RECENT_TURNS = 100;
const RECENT_JOBS = 200;

/** Figures for all of a person's turns, and for each of the skills that they run most. */
export interface BySkill<T> {
  all: T;
  skills: [name: string, figures: T][];
}

/** Work times in seconds: all that the model needs of history, in a few kB whatever its size. */
export interface Lengths extends BySkill<Bins> {
  recent: Bins;
}

/** What the published method needs, of the turns that called a tool. */
export interface Pace {
  calls: Bins;
  perCallS: number;
}

export type Paces = BySkill<Pace>;

function bySkill<Item extends { skill: string | null }, T>(
  items: readonly Item[],
  describe: (items: readonly Item[]) => T,
): BySkill<T> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    if (item.skill === null) continue;
    const group = groups.get(item.skill) ?? [];
    groups.set(item.skill, group);
    group.push(item);
  }
  const mostUsed = [...groups].sort(([, a], [, b]) => b.length - a.length).slice(0, MAX_SKILLS);
  return { all: describe(items), skills: mostUsed.map(([name, group]) => [name, describe(group)]) };
}

export function ofSkill<T>({ skills }: BySkill<T>, skill: string | null): T | undefined {
  return skills.find((entry) => entry[0] === skill)?.[1];
}

/** `turns` are oldest first. */
export function lengthsOf(turns: readonly FinishedTurn[]): Lengths {
  const describe = (group: readonly FinishedTurn[]): Bins =>
    toBins(
      group.map((turn) => turn.workS),
      2,
    );
  return { ...bySkill(turns, describe), recent: describe(turns.slice(-RECENT_TURNS)) };
}

export function pacesOf(turns: readonly FinishedTurn[]): Paces {
  return bySkill(
    turns.filter((turn) => turn.calls > 0),
    (group) => ({
      calls: toBins(
        group.map((turn) => turn.calls),
        16,
      ),
      perCallS:
        quantileOf(
          toBins(
            group.map((turn) => (1000 * turn.shortGapsS) / turn.calls),
            64,
          ),
          0.5,
        ) / 1000,
    }),
  );
}

/** The work times of the latest jobs of each crew. `jobs` are oldest first. */
export function jobLengthsOf(jobs: readonly FinishedJob[]): Record<string, BySkill<Bins>> {
  const describe = (group: readonly FinishedJob[]): Bins =>
    toBins(
      group.map((job) => job.workS),
      8,
    );
  const ofCrew = (crew: Crew): FinishedJob[] => jobs.filter((job) => job.crew === crew).slice(-RECENT_JOBS);
  return Object.fromEntries(CREWS.map((crew) => [crew, bySkill(ofCrew(crew), describe)]));
}

/** Checks the figures that this turn will use. Checking every skill's would cost more than the estimate. */
function pick<T>(
  saved: unknown,
  skill: string | null,
  isValid: (value: unknown) => value is T,
): BySkill<T> | null {
  if (!isFields(saved) || !isValid(saved.all) || !Array.isArray(saved.skills)) return null;
  const figures: unknown = saved.skills.find((entry) => entry?.[0] === skill)?.[1];
  return { all: saved.all, skills: skill !== null && isValid(figures) ? [[skill, figures]] : [] };
}

export function parseLengths(saved: unknown, skill: string | null): Lengths | null {
  const picked = pick(saved, skill, isBins);
  return picked && isFields(saved) && isBins(saved.recent) ? { ...picked, recent: saved.recent } : null;
}

export function parsePaces(saved: unknown, skill: string | null): Paces | null {
  return pick(
    saved,
    skill,
    (pace): pace is Pace => isFields(pace) && isBins(pace.calls) && isAmount(pace.perCallS),
  );
}

export function parseJobLengths(saved: unknown, crew: Crew, skill: string | null): BySkill<Bins> | null {
  return isFields(saved) ? pick(saved[crew], skill, isBins) : null;
}

import type { Crew } from '../job/job';

const CREWS = { agent: 'agent', workflow: 'workflow', teammate: 'teammate', mixed: 'worker' };

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const WORDS = {
  /** Each follows its number: `1 h 10 min`. */
  units: { hour: ' h', minute: ' min' },
  underAMinute: 'under a minute',
  about: (time: string): string => `~${time}`,
  left: (time: string): string => `${time} left`,
  soFar: (time: string): string => `${time} so far`,
  doneIn: (time: string): string => `done in ${time}`,
  stoppedAfter: (time: string): string => `stopped after ${time}`,
  calls: (count: number): string => counted(count, 'call'),
  steps: (done: number, total: number): string => `${done}/${total} steps`,
  crew: (crew: Crew, count: number): string => counted(count, CREWS[crew]),
  crewDone: (crew: Crew, done: number, total: number): string => `${done}/${total} ${CREWS[crew]}s done`,
  crewCount: (crew: Crew, done: number, total: number): string => `${done}/${total} ${CREWS[crew]}s`,
  oneWorking: (crew: Crew): string => `1 ${CREWS[crew]} working`,
  failed: (count: number): string => `${count} failed`,
  unknown: (count: number): string => `${count} unknown`,
  noWordFrom: (crew: string): string => `no word from ${crew}`,
  endsAt: (clock: string): string => `ends around ${clock}`,
  endedAt: (clock: string): string => `at ${clock}`,
  compacting: 'compacting',
  finishing: 'finishing',
  calculating: 'calculating',
  waitingForYou: 'waiting for you',
  waiting: 'waiting',
  working: 'working',
  done: 'done',
  stopped: 'stopped',
  failedWith: (cause: string): string => `failed: ${cause}`,
  causes: {
    'no credit': 'no credit',
    'plan limit': 'plan limit',
    'rate limit': 'rate limit',
    'sign-in needed': 'sign-in needed',
    overloaded: 'overloaded',
    'context too long': 'context too long',
  },
};

export type Words = typeof WORDS;

/** `4 min`, `1 h 10 min`. It takes whole minutes, where 0 is under a minute. */
export function timeText(minutes: number, words: Words): string {
  const { hour, minute } = words.units;
  if (minutes < 60) return `${minutes || '<1'}${minute}`;
  const hours = `${Math.floor(minutes / 60)}${hour}`;
  return minutes % 60 === 0 ? hours : `${hours} ${minutes % 60}${minute}`;
}

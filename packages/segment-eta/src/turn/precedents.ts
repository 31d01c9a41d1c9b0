import { baseline, logOf, SOON_S } from '../model/scale';
import { hashOf } from './hash';
import { fileNameOf } from './plan';
import { type Call, commandOf, editedPathOf } from './tools';

const KEPT_CALLS = 100;
const KEPT_PRECEDENTS = 300;

/** One call of a turn: a hash of what sort of call it was, a hash of that with the call before, and its work time. */
export type TimedCall = [sort: number, pair: number, atS: number];

/**
 * What was left of earlier turns after one sort of call, or one pair. The last three are sums over those turns: the log
 * of the time left, its distance above the baseline, and whether the end came soon.
 */
export type Precedent = [hash: number, turns: number, left: number, excess: number, soon: number];

/** `cd app && npm run test -- --bail | tail` is `npm run test`. */
function plainWordsOf(command: string): string {
  return command
    .replace(/"[^"]*"?|'[^']*'?/g, '')
    .split(/&&|;|\n/)
    .map((part) => (part.split('|', 1)[0] ?? '').split(' ').filter((word) => /^[a-z][a-z:_-]*$/.test(word)))
    .filter(([program]) => program !== undefined && !['cd', 'echo', 'export'].includes(program))
    .slice(0, 3)
    .map((words) => words.slice(0, 3).join(' '))
    .join(';');
}

function sortOf(call: Call): string {
  const [command, path] = [commandOf(call), editedPathOf(call)];
  if (command !== null) return plainWordsOf(command);
  // A changelog or a page of notes has its own place in a turn. One source file is much like another.
  if (path !== null) return path.endsWith('.md') ? fileNameOf(path) : path.slice(path.lastIndexOf('.'));
  const detail = call.input.subagent_type ?? call.input.skill ?? call.input.status;
  return typeof detail === 'string' ? call.name + detail.slice(0, 80) : call.name;
}

export function addTimedCall(calls: TimedCall[], call: Call, workMs: number): void {
  const sort = hashOf(sortOf(call));
  calls.push([sort, hashOf(`${calls.at(-1)?.[0]} ${sort}`), Math.round(workMs / 1000)]);
  if (calls.length > KEPT_CALLS) calls.shift();
}

/** Adds a finished turn, which counts once however often it repeated a call. Those unused for longest make room. */
export function withTurn(precedents: Precedent[], calls: TimedCall[], lengthS: number): Precedent[] {
  if (calls.length === 0) return precedents;
  const times = new Map<number, number[]>();
  for (const [sort, pair, atS] of calls)
    for (const hash of [sort, pair]) times.set(hash, [...(times.get(hash) ?? []), atS]);
  const known = new Map(precedents.filter(([hash]) => times.has(hash)).map((each) => [each[0], each]));
  const renewed = [...times].map(([hash, own]): Precedent => {
    const [, turns, left, excess, soon] = known.get(hash) ?? [hash, 0, 0, 0, 0];
    const plusMean = (sum: number, measure: (atS: number) => number): number =>
      Math.round(100 * own.reduce((total, atS) => total + measure(atS) / own.length, sum)) / 100;
    return [
      hash,
      turns + 1,
      plusMean(left, (atS) => logOf(lengthS - atS)),
      plusMean(excess, (atS) => logOf(lengthS - atS) - baseline(atS)),
      plusMean(soon, (atS) => +(lengthS - atS <= SOON_S)),
    ];
  });
  return [...precedents.filter(([hash]) => !times.has(hash)), ...renewed].slice(-KEPT_PRECEDENTS);
}

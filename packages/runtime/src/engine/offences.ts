import type { Offence } from '../threads';

/** A stalled machine can make any code look guilty, so a first offence is forgiven after this long. A prompt repeat is not. */
const PROBATION_MS = 10 * 60_000;

export interface Offences {
  add(owner: number, kind: Offence['kind']): void;
  inForce(): Offence[];
}

/** They last as long as the engine. An edit to the config gives its segments new owners, and so a fresh start. */
export function openOffences(): Offences {
  const byOwner = new Map<number, Offence & { isRepeat: boolean }>();
  return {
    add(owner, kind) {
      const at = Date.now();
      byOwner.set(owner, {
        owner,
        kind,
        at,
        isRepeat: at - (byOwner.get(owner)?.at ?? 0) < 2 * PROBATION_MS,
      });
    },
    inForce: () =>
      [...byOwner.values()].filter(({ at, isRepeat }) => isRepeat || Date.now() - at < PROBATION_MS),
  };
}

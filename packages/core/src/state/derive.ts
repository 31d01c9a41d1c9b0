import type { Files } from '../api/context';
import { hasChanged, openFiles, type Watched, watchAlso } from './files';

/** Works a value out from files, or gives the last one while none of them has changed. Do not change what it gives. */
export type Derive = <T>(key: string, work: (files: Files) => T) => T;

export interface Derivation {
  last: { value: unknown; sources: Watched } | null;
}

export function newDerivation(): Derivation {
  return { last: null };
}

/** `recall` keeps a derivation between frames. The paths that a value rests on are noted in `watched`. */
export function openDerive(recall: (key: string) => Derivation, watched?: Watched, seen?: Watched): Derive {
  return <T>(key: string, work: (files: Files) => T): T => {
    const derivation = recall(key);
    if (!derivation.last || hasChanged(derivation.last.sources, seen)) {
      const sources: Watched = new Map();
      derivation.last = { value: work(openFiles(sources)), sources };
    }
    const { value, sources } = derivation.last;
    if (watched) watchAlso(watched, sources);
    // What is kept under a key came from that key's `work`, which the checker cannot follow.
    return value as T;
  };
}

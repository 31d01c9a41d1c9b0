import { type Evaluate, type Evaluated, evaluate } from '@statusline-kit/config';
import { fingerprint } from '@statusline-kit/core/state';
import type { Offence } from '../threads';
import { type OwnerGuard, ownerOf } from './owners';

/** Runs configs' top levels, and answers for the timers and promises that they leave behind. */
export interface TopLevel {
  /** A busy folder, such as home, has the config looked for again and again. It is run once until `forget`. */
  evaluate: Evaluate;
  /** Also clears the timers that the configs started, which running them again would double. */
  forget(): void;
}

export function openTopLevel(guard: OwnerGuard, offences: () => readonly Offence[]): TopLevel {
  const evaluations = new Map<string, Evaluated>();
  return {
    evaluate(code, bundle) {
      const owner = ownerOf({ id: fingerprint(bundle) }, 'load');
      if (offences().some((offence) => offence.owner === owner))
        throw new Error(
          "a timer or promise of its top level holds up the line. Move it into a segment's load.",
        );
      const evaluated = evaluations.get(bundle) ?? guard.adopt(owner, () => evaluate(code, bundle));
      evaluations.set(bundle, evaluated);
      return evaluated;
    },
    forget() {
      evaluations.clear();
      guard.clearAdoptedTimers();
    },
  };
}

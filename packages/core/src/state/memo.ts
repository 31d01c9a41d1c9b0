import type { Shelf } from './shelf';

const MAX_ENTRIES = 200;

/** Answers that took a slow library to find, kept so that the next refresh need not load it. */
export interface Memo<T> {
  recall(key: string, compute: () => T): T;
  save(): void;
}

/** Keeps the latest answers for which `isWorthKeeping` holds, under one name on the shelf. */
export function openMemo<T>(
  shelf: Shelf | undefined,
  name: string,
  isWorthKeeping: (value: T) => boolean = () => true,
): Memo<T> {
  let known: Map<string, T> | undefined;
  let hasLearned = false;
  return {
    recall(key, compute) {
      known ??= new Map(shelf?.get<[string, T][]>(name));
      let value = known.get(key);
      if (value === undefined) {
        value = compute();
        known.set(key, value);
        hasLearned ||= isWorthKeeping(value);
      }
      return value;
    },
    save() {
      if (!known || !hasLearned) return;
      shelf?.set(name, [...known].filter(([, value]) => isWorthKeeping(value)).slice(-MAX_ENTRIES));
    },
  };
}

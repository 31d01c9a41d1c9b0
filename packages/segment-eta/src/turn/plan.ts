import { hashOf } from './hash';

const READ_CHARACTERS = 20_000;
const MAX_FILES = 100;
/** One file is only the subject of a request. */
const MIN_FILES = 2;
const SOURCE_FILE =
  /[\w-]\.(tsx?|jsx?|mjs|py|go|rs|md|json|ya?ml|toml|cs|java|kt|rb|sh|css|html|vue|svelte|sql|swift|c|h|cpp|php)$/;

/** The files that a plan or a prompt names. */
export interface Plan {
  files: number;
  /** A hash of the name of each that the turn has yet to edit. */
  unedited: number[];
}

export function planIn(text: string): Plan | null {
  const words = text.slice(0, READ_CHARACTERS).split(/\.?(?:[^\w.-]+|$)/);
  const names = new Set(words.filter((word) => word.includes('.') && SOURCE_FILE.test(word)));
  const unedited = [...names].slice(0, MAX_FILES).map(hashOf);
  return unedited.length < MIN_FILES ? null : { files: unedited.length, unedited };
}

export function fileNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

export function afterEditing(plan: Plan, path: string): Plan {
  const edited = hashOf(fileNameOf(path));
  return { ...plan, unedited: plan.unedited.filter((name) => name !== edited) };
}

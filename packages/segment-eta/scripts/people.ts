import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { scanTranscript } from '@statusline-kit/core/internal';
import { claude } from '@statusline-kit/hosts';
import { learnedAndLater, type Recorded, recordOf } from '../src/backtest/sessions';

/** Fewer finished turns than this say too little about a person. */
const MIN_TURNS = 20;

/** One person's sessions: the first 70% are their history, and the rest are scored. */
export interface Person {
  learned: Recorded[];
  later: Recorded[];
}

function readPerson(folder: string): Person {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl') && !basename(name).startsWith('agent-'))
    .sort()
    .map((name) => join(folder, name));
  return learnedAndLater(
    paths.map((path) => recordOf((onEvent) => scanTranscript(path, claude.transcript, onEvent))),
  );
}

function isWellKnown({ learned, later }: Person): boolean {
  return [...learned, ...later].flatMap(({ turns }) => turns).length >= MIN_TURNS;
}

/** Reads the transcripts under `folder`, which has a folder for each person. Exits with under `minPeople`. */
export function readPeople(folder: string | undefined, minPeople: number, usage: string): Person[] {
  // npm runs a script from the project's root, wherever the command was typed.
  const root = folder === undefined ? null : resolve(process.env.INIT_CWD ?? '', folder);
  const entries = root !== null && existsSync(root) ? readdirSync(root, { withFileTypes: true }) : [];
  const people = entries
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(root ?? '', entry.name))
    .sort()
    .map(readPerson)
    .filter(isWellKnown);
  if (people.length >= minPeople) return people;
  const problem = `${root} has ${people.length} folders whose transcripts hold ${MIN_TURNS} finished turns, and it takes ${minPeople}`;
  console.error(`${root === null ? 'No folder is named' : problem}. Run: ${usage}`);
  process.exit(2);
}

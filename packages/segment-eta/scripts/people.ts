import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { eventsOf } from '@statusline-kit/hosts';
import { LEARN_SHARE } from '../src/backtest/backtest';
import { finishedIn, type Session } from '../src/history/read';
import type { FinishedTurn } from '../src/turn/finished';
import { sessionTable, transcriptOf } from './table';

export interface Recorded {
  session: Session;
  turns: FinishedTurn[];
}

/** One person's sessions: the first 70% are their history, and the rest are scored. */
export interface Person {
  learn: Recorded[];
  replay: Recorded[];
}

const linesOf = (text: string): string[] => text.split('\n').filter((line) => line.trim() !== '');

function readPerson(file: string): Person {
  const sessions = linesOf(gunzipSync(readFileSync(file)).toString())
    .map((line) => sessionTable.parse(JSON.parse(line)))
    // Nobody sees a status line in a headless session.
    .filter(({ entry }) => !entry?.startsWith('sdk'))
    .map(({ events }): Recorded => {
      const text = transcriptOf(events);
      const session: Session = (onEvent) => {
        for (const line of linesOf(text)) for (const event of eventsOf(JSON.parse(line))) onEvent(event);
      };
      return { session, turns: finishedIn(session).turns };
    })
    .filter(({ turns }) => turns.length > 0);
  const cut = Math.floor(sessions.length * LEARN_SHARE + 1e-9);
  return { learn: sessions.slice(0, cut), replay: sessions.slice(cut) };
}

/** Reads the timing tables in and under `folder`, one `.jsonl.gz` file for each person. */
export function readPeople(folder: string | undefined, usage: string): Person[] {
  // npm runs a script from the project's root, wherever the command was typed.
  const root = folder === undefined ? null : resolve(process.env.INIT_CWD ?? '', folder);
  const names =
    root !== null && existsSync(root) ? readdirSync(root, { recursive: true, encoding: 'utf8' }) : [];
  const tables = names.filter((name) => name.endsWith('.jsonl.gz')).sort();
  if (root !== null && tables.length > 0) return tables.map((name) => readPerson(join(root, name)));
  console.error(
    `${root === null ? 'No folder is named' : `There is no .jsonl.gz table in ${root}`}. Run: ${usage}`,
  );
  process.exit(2);
}

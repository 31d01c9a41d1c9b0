/** Times `statusline usage` on a month of sessions, beside another tool's report. */
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Subject, type Timed, time } from './measure';
import type { Peer } from './peers';
import { BIN, bareEnv, MB, randomFrom, turnText, write } from './world';

const SESSIONS = 2000;
const BYTES = 1000 * MB;
const MONTH_MS = 29 * 86_400_000;
/** One session in so many was killed and has no total, and one has been forked. Both are read whole. */
const KILLED_EVERY = 10;
const FORKED_EVERY = 50;
const USD_EACH = 2;

function totalText(startTime: number, usd: number): string {
  const modelUsage = { 'claude-opus-5-6': { costUSD: usd } };
  const durations = { totalAPIDuration: usd * 60_000, totalToolDuration: usd * 20_000 };
  return `${JSON.stringify({ type: 'cost-state', totalCostUSD: usd, ...durations, startTime, modelUsage })}\n`;
}

/** Writes the transcripts, and gives the cost that their totals tell of. */
function fill(home: string): number {
  const random = randomFrom(SESSIONS);
  let [written, usd] = [0, 0];
  let previous = { text: '', startAt: 0 };
  for (let session = 0; session < SESSIONS; session++) {
    const at = Date.now() - MONTH_MS * (1 - session / (SESSIONS + 10));
    const isFork = session % FORKED_EVERY === 2;
    let { text, startAt } = isFork ? previous : { text: '', startAt: at };
    let turn = 0;
    do text += turnText(`${session}-${turn}`, at + turn++ * 60_000, 1 + Math.floor(8 * random()), random);
    while (written + text.length < (BYTES * (session + 1)) / SESSIONS);
    previous = { text, startAt };
    if (session % KILLED_EVERY !== 0) {
      text += totalText(startAt, isFork ? 2 * USD_EACH : USD_EACH);
      usd += USD_EACH;
    }
    write(join(home, '.claude', 'projects', `project-${session % 40}`, `session-${session}.jsonl`), text);
    written += text.length;
  }
  return usd;
}

export async function timeUsage(
  home: string,
  peer: Peer | null,
): Promise<{ first: Timed; later: Timed; other: Timed | null }> {
  const usd = fill(home);
  const json = execFileSync(process.execPath, [BIN, 'usage', '--days', '31', '--json'], {
    env: bareEnv(home),
  });
  const rows: { usd: number }[] = JSON.parse(String(json));
  if (rows.reduce((sum, row) => sum + row.usd, 0) !== usd) throw new Error('usage gave a wrong total');

  const subject: Subject = { argv: [process.execPath, BIN, 'usage'], home, cwd: home, prepare: () => '' };
  function forget(): string {
    rmSync(join(home, '.claude', 'statusline'), { recursive: true, force: true });
    return '';
  }
  const first = await time({ ...subject, prepare: forget }, 5);
  const later = await time(subject, 21);
  const other = peer && (await time({ ...subject, argv: peer.argv }, 3));
  rmSync(home, { recursive: true });
  return { first, later, other };
}

import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { isFields } from 'statusline-kit';
import { backgroundDone } from '../measure';
import {
  bareEnv,
  FULL_PRESET,
  hostInput,
  install,
  makeRepository,
  randomFrom,
  turnText,
  type Window,
  write,
} from '../world';
import { type Ended, faultOf, processesLeft, type RunRequest, runAsHost } from './process';

const CALLS_PER_TURN = 2;
/** Each generated message has this many output tokens, and a turn has one for each call and one for its answer. */
const OUTPUT_PER_TURN = 350 * (CALLS_PER_TURN + 1);
const USD_PER_TURN = 0.25;
const TURN_MS = 12_000;

export interface Storm {
  windows: number;
  refreshes: number;
}

export interface StormResult {
  killed: number;
  turns: number;
  faults: string[];
}

/** One field of one segment's data, from `--json` output. */
function fieldOf({ stdout }: Ended, segment: string, field: string): unknown {
  const { segments }: { segments: { name: string; data: unknown }[] } = JSON.parse(stdout);
  const data = segments.find(({ name }) => name === segment)?.data;
  return isFields(data) ? data[field] : undefined;
}

/** A time zone in which it is about noon, so that the storm falls within one day. */
function zoneAtNoon(): string {
  const hoursBehind = new Date().getUTCHours() - 12;
  return `Etc/GMT${hoursBehind < 0 ? '' : '+'}${hoursBehind}`;
}

/**
 * Windows share one state folder while their transcripts and costs grow, and half of their runs are sent a
 * signal at a random instant. At the end, the ledger, the history and each token total must be exact.
 */
export async function stressWithWindows(root: string, seed: number, storm: Storm): Promise<StormResult> {
  const home = join(root, 'home');
  const project = makeRepository(join(root, 'project'), 30);
  const command = install(home, FULL_PRESET);
  const env = { ...bareEnv(home), TZ: zoneAtNoon() };
  const result: StormResult = { killed: 0, turns: 0, faults: [] };
  const rounds = Math.ceil(storm.refreshes / storm.windows);

  function refresh(window: Window, more: Partial<RunRequest> = {}): Promise<Ended> {
    return runAsHost({ command, cwd: project, env, stdin: hostInput(window), ...more });
  }

  function check(what: string, actual: unknown, expected: number): void {
    if (actual !== expected) result.faults.push(`${what} is ${actual}, and should be ${expected}`);
  }

  async function work(window: Window & { usd: number }, index: number): Promise<number> {
    const random = randomFrom(seed + index);
    let turns = 0;
    let usualMs = 100;
    await refresh(window);
    for (let round = 0; round < rounds; round++) {
      if (random() < 0.5) {
        const at = window.startedAt - (rounds - round) * TURN_MS + index;
        appendFileSync(window.transcript, turnText(`w${index}r${round}`, at, CALLS_PER_TURN, random));
        window.usd += USD_PER_TURN;
        turns++;
      }
      const signal: NodeJS.Signals = random() < 0.5 ? 'SIGTERM' : 'SIGKILL';
      // Nearly all of a run is Node starting, so aim at its end, where state is written.
      const kill = random() < 0.5 ? { signal, afterMs: usualMs * (0.6 + 0.5 * random()) } : undefined;
      const startedAt = Date.now();
      const ended = await refresh(window, { kill });
      if (!kill) usualMs = Date.now() - startedAt;
      const fault = ended.code === null && kill ? null : faultOf(ended, 120);
      if (ended.code === null) result.killed++;
      if (fault) result.faults.push(`Window ${index}, refresh ${round}: ${fault}`);
    }
    return turns;
  }

  const windows = Array.from({ length: storm.windows }, (_, index) => {
    const session = `session-${index}`;
    return {
      session,
      project,
      transcript: write(join(root, `${session}.jsonl`), ''),
      startedAt: Date.now(),
      usd: 0,
    };
  });
  const turns = await Promise.all(windows.map(work));
  result.turns = turns.reduce((sum, count) => sum + count, 0);

  const json = { command: `${command} --json` };
  async function refreshAll(): Promise<void> {
    for (const window of windows) {
      await refresh(window, json);
      await backgroundDone(home);
    }
  }
  // A window's last run may have been killed, and a large history is summarized only between turns.
  await refreshAll();
  // A running turn makes the ETA report how many turns its history holds.
  for (const { session, transcript } of windows)
    appendFileSync(transcript, turnText(session, Date.now(), 0, Math.random, false));
  await refreshAll();
  for (const [index, window] of windows.entries()) {
    const ended = await refresh(window, json);
    check(
      `Window ${index}'s output`,
      fieldOf(ended, 'tokens', 'output') ?? 0,
      (turns[index] ?? 0) * OUTPUT_PER_TURN,
    );
    check('The number of turns in history', fieldOf(ended, 'eta', 'samples'), result.turns);
    check("The day's cost", fieldOf(ended, 'today', 'usd'), result.turns * USD_PER_TURN);
  }
  result.faults.push(...(await processesLeft(home, 25_000)).map((line) => `Still running: ${line}`));
  return result;
}

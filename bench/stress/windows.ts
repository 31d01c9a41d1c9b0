import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openFiles } from '@statusline-kit/core/internal';
import { addressFileOf } from '@statusline-kit/engine';
import { isFields } from 'statusline-kit';
import { enginesOf, stopEnginesOf } from '../processes';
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
import { type Ended, faultOf, leftRunning, type RunRequest, runAsHost, signalTo } from './process';

const CALLS_PER_TURN = 2;
/** Each generated message has this many output tokens, and a turn has one for each call and one for its answer. */
const OUTPUT_PER_TURN = 350 * (CALLS_PER_TURN + 1);
const USD_PER_TURN = 0.25;
const TURN_MS = 12_000;
const RACERS = 20;
/** Stands for the host's cancelling of a run that waits on a frozen engine, on a machine that the storm keeps busy. */
const CANCEL_MS = 3000;

export interface Storm {
  windows: number;
  refreshes: number;
}

export interface StormResult {
  /** Clients that a signal ended, and signals sent to engines. */
  killed: number;
  struck: number;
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
 * Windows share one state folder while their transcripts and costs grow. Their clients and engines are killed and
 * frozen at random instants. Every frame must be that of its own request, and at the end the ledger, the history and
 * each token total must be exact.
 */
export async function stressWithWindows(root: string, seed: number, storm: Storm): Promise<StormResult> {
  const home = join(root, 'home');
  const project = makeRepository(join(root, 'project'), 30);
  const command = install(home, FULL_PRESET);
  const env = { ...bareEnv(home), TZ: zoneAtNoon() };
  const result: StormResult = { killed: 0, struck: 0, turns: 0, faults: [] };
  const rounds = Math.ceil(storm.refreshes / storm.windows);

  let serial = 0;

  /** Each request names a model of its own, by which its frame is known. */
  async function refresh(window: Window, more: Partial<RunRequest> = {}): Promise<Ended> {
    const name = `Model ${serial++}!`;
    const stdin = `${JSON.stringify({ ...JSON.parse(hostInput(window)), model: { display_name: name } })}\n`;
    const ended = await runAsHost({ command, cwd: project, env, stdin, ...more });
    const fault = ended.code === null || more.command ? null : faultOf(ended, 120);
    if (ended.code === null) result.killed++;
    else if (fault || !ended.stdout.includes(name))
      result.faults.push(`${name} of ${window.session}: ${fault ?? `another frame: ${ended.stdout}`}`);
    return ended;
  }

  function strikeEngine({ session }: Window, signal: NodeJS.Signals): void {
    const address = openFiles().read(
      addressFileOf(join(home, '.claude', 'statusline'), `session-${session}`),
    );
    const pid = Number(address?.split('\n')[2]);
    if (pid > 1) signalTo(pid, signal);
    result.struck++;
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
      const afterMs = usualMs * 1.2 * random();
      const fate = random();
      if (fate < 0.3) {
        await refresh(window, { kill: { signal, afterMs } });
      } else if (fate < 0.36) {
        // With no limit: the death of an engine must cost no frame.
        await Promise.all([refresh(window), sleep(afterMs).then(() => strikeEngine(window, signal))]);
      } else if (fate < 0.38) {
        const frozen = sleep(afterMs).then(() => strikeEngine(window, 'SIGSTOP'));
        await Promise.all([refresh(window, { kill: { signal, afterMs: CANCEL_MS } }), frozen]);
        // That may cost one frame, and not the next.
        const { code } = await refresh(window, { kill: { signal, afterMs: CANCEL_MS } });
        if (code === null) await refresh(window);
      } else {
        const startedAt = Date.now();
        await refresh(window);
        usualMs = Date.now() - startedAt;
      }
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
  for (const window of windows.slice(0, 1))
    await Promise.all(Array.from({ length: RACERS }, () => refresh(window)));
  check('The number of engines after a race of first frames', (await enginesOf(home)).length, 1);
  const turns = await Promise.all(windows.map(work));
  result.turns = turns.reduce((sum, count) => sum + count, 0);

  const json = { command: `${command} --json` };
  async function refreshAll(): Promise<void> {
    for (const window of windows) await refresh(window, json);
    await sleep(1000);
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
  await stopEnginesOf(home);
  result.faults.push(...(await leftRunning(home)));
  return result;
}

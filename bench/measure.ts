import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { bareEnv, write } from './world';

const GNU_TIME = '/usr/bin/time';

export interface Subject {
  argv: [string, ...string[]];
  home: string;
  cwd: string;
  /** Sets the scene for one run, untimed, and gives its stdin. */
  prepare(): string | Promise<string>;
}

export interface Measured {
  /** The median of each run's time over that of an empty Node script run next to it. */
  ratio: number;
  ms: number;
  emptyMs: number;
  /** Over the empty script's. `null` without GNU time. */
  extraMiB: number | null;
  /** Mean CPU time of the whole machine for a run, so background work counts, over the empty script's. */
  cpuRatio: number;
}

export function median(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** CPU time spent so far by everything but this process. Detached processes are in no parent's accounts. */
export function othersCpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (
    cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0) - (user + system) / 1000
  );
}

export async function backgroundDone(_home: string): Promise<void> {
  await sleep(20);
}

function runOnce(
  { argv: [file, ...args], home, cwd }: Omit<Subject, 'prepare'>,
  input: string,
): { ms: number; stdout: string; stderr: string } {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(file, args, {
    cwd,
    env: bareEnv(home),
    input,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${file} exited with ${status}: ${stderr}`);
  return { ms: performance.now() - started, stdout, stderr };
}

async function peakMiB(subject: Subject): Promise<number> {
  const peaks: number[] = [];
  for (let run = 0; run < 3; run++) {
    const timed: Subject = { ...subject, argv: [GNU_TIME, '-f', '%M', ...subject.argv] };
    peaks.push(
      Number(
        runOnce(timed, await subject.prepare())
          .stderr.trim()
          .split('\n')
          .at(-1),
      ) / 1024,
    );
  }
  return Math.max(...peaks);
}

async function cpuMsPerRun(subject: Subject, runs: number): Promise<number> {
  await backgroundDone(subject.home);
  const before = othersCpuMs();
  for (let run = 0; run < runs; run++) runOnce(subject, await subject.prepare());
  await backgroundDone(subject.home);
  return (othersCpuMs() - before) / runs;
}

/** Runs the subject and an empty Node script in turn. */
export async function measure(subject: Subject, runs: number): Promise<Measured> {
  const empty: Subject = {
    ...subject,
    argv: [process.execPath, write(join(subject.home, 'empty.cjs'), '')],
    prepare: () => '',
  };
  for (let run = 0; run < Math.min(runs, 6); run++) {
    if (runOnce(subject, await subject.prepare()).stdout.trim() === '')
      throw new Error(`${subject.argv[0]} printed nothing`);
    await backgroundDone(subject.home);
  }
  const pairs: { ms: number; emptyMs: number }[] = [];
  for (let run = 0; run < runs; run++) {
    const input = await subject.prepare();
    const emptyMs = runOnce(empty, '').ms;
    pairs.push({ emptyMs, ms: runOnce(subject, input).ms });
  }
  const hasGnuTime = process.platform === 'linux' && existsSync(GNU_TIME);
  return {
    ratio: median(pairs.map(({ ms, emptyMs }) => ms / emptyMs)),
    ms: median(pairs.map(({ ms }) => ms)),
    emptyMs: median(pairs.map(({ emptyMs }) => emptyMs)),
    extraMiB: hasGnuTime ? (await peakMiB(subject)) - (await peakMiB(empty)) : null,
    cpuRatio: (await cpuMsPerRun(subject, runs)) / (await cpuMsPerRun(empty, Math.max(runs, 30))),
  };
}

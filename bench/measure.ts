import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { childrenCpuMs, cpuMs, enginesOf, privateMiB, untilQuiet } from './processes';
import { bareEnv, ROOT, write } from './world';

const timer = fork(join(ROOT, 'bench', 'timer.cjs'), { execArgv: [] });

/** Lets this process end. */
export function endMeasuring(): void {
  timer.disconnect();
}

const spentMs = (engines: readonly number[]): number => cpuMs(engines) + childrenCpuMs(Number(timer.pid));

export interface Subject {
  argv: [string, ...string[]];
  home: string;
  cwd: string;
  /** Laid over the bare environment. */
  env?: NodeJS.ProcessEnv;
  /** Sets the scene for one run, untimed, and gives its stdin. */
  prepare(): string | Promise<string>;
}

export interface Timed {
  /** The median of each run's time over that of an empty Node script run next to it. */
  ratio: number;
  ms: number;
  emptyMs: number;
}

function median(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** Runs the subject once, and gives the milliseconds that it took. */
async function run({ argv, home, cwd, env, prepare }: Subject): Promise<number> {
  const [file] = argv;
  const input = await prepare();
  timer.send({ argv, cwd, env: { ...bareEnv(home), ...env }, input });
  const [{ ms, status, stdout, stderr }] = await once(timer, 'message');
  if (status !== 0) throw new Error(`${file} exited with ${status}: ${stderr}`);
  if (input !== '' && (stdout.trim() === '' || stdout.includes('statusline failed')))
    throw new Error(`${file} drew no frame`);
  return ms;
}

function emptyScript({ home, cwd }: Subject): Subject {
  return { argv: [process.execPath, write(join(home, 'empty.cjs'), '')], home, cwd, prepare: () => '' };
}

/** Runs the subject and an empty Node script in turn. */
export async function time(subject: Subject, runs: number): Promise<Timed> {
  const empty = emptyScript(subject);
  await untilQuiet(subject.home, () => run(subject));
  for (let count = 0; count < Math.min(runs, 6); count++) await run(subject);
  const pairs: { ms: number; emptyMs: number }[] = [];
  for (let count = 0; count < runs; count++) {
    const input = await subject.prepare();
    pairs.push({ emptyMs: await run(empty), ms: await run({ ...subject, prepare: () => input }) });
  }
  return {
    ratio: median(pairs.map(({ ms, emptyMs }) => ms / emptyMs)),
    ms: median(pairs.map(({ ms }) => ms)),
    emptyMs: median(pairs.map(({ emptyMs }) => emptyMs)),
  };
}

/** The CPU time of a refresh, over the empty script's, while windows of one home each refresh once a second. */
export async function idleCpuRatio(
  windows: readonly [Subject, ...Subject[]],
  seconds: number,
): Promise<number> {
  const [first] = windows;
  async function tick(count: number): Promise<void> {
    const startedAt = Date.now();
    for (let second = 0; second < count; second++) {
      for (const [index, window] of windows.entries()) {
        await sleep(Math.max(0, startedAt + (second + index / windows.length) * 1000 - Date.now()));
        await run(window);
      }
    }
  }
  await tick(30);
  const engines = await enginesOf(first.home);
  const before = spentMs(engines);
  await tick(seconds);
  const refreshMs = (spentMs(engines) - before) / (seconds * windows.length);

  const emptyRuns = 60;
  const beforeEmpty = spentMs([]);
  for (let count = 0; count < emptyRuns; count++) await run(emptyScript(first));
  return refreshMs / ((spentMs([]) - beforeEmpty) / emptyRuns);
}

/** The private memory of the subject's engine: the most that is seen, and its growth once it has warmed up. */
export async function memory(
  subject: Subject,
  refreshes: number,
): Promise<{ mostMiB: number; growthMiB: number }> {
  const [warmUp, sampleEvery] = [1000, 50];
  await untilQuiet(subject.home, () => run(subject));
  const [engine = 0] = await enginesOf(subject.home);
  const samples: number[] = [];
  for (let count = 0; count < warmUp + refreshes; count++) {
    await run(subject);
    if (count % sampleEvery === 0) samples.push(privateMiB(engine));
  }
  const span = warmUp / sampleEvery;
  return {
    mostMiB: Math.max(...samples),
    growthMiB: median(samples.slice(-span)) - median(samples.slice(span / 2, span * 1.5)),
  };
}

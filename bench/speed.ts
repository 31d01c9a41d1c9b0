/** `npm run bench [-- --only TEXT] [--no-peers] [--runs N] [--chart FILE]`. Needs a quiet Linux machine and 1.5 GB of disk. */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { drawChart, type Series } from './chart';
import { COMMANDS, timeCommands } from './commands';
import { hostSubject, OTHER_HOSTS } from './hosts';
import { endMeasuring, idleCpuRatio, memory, type Subject, type Timed, time } from './measure';
import { findDailyReport, findPeers, installPeers } from './peers';
import { stopEnginesOf } from './processes';
import { timeSessions } from './sessions';
import { timeUsage } from './usage';
import * as world from './world';

const SIZES = [1, 90, 900];
const { values: flags } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    runs: { type: 'string', default: '61' },
    chart: { type: 'string' },
    'no-peers': { type: 'boolean' },
    offline: { type: 'boolean' },
  },
});

// Some peers look for updates or prices. Where Linux allows it, everything runs again with no network.
if (!flags['no-peers'] && !flags.offline) {
  installPeers();
  if (spawnSync('unshare', ['-rn', 'true']).status === 0) {
    const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1), '--offline'];
    process.exit(spawnSync('unshare', ['-rn', ...again], { stdio: 'inherit' }).status ?? 1);
  }
}

const root = realpathSync(mkdtempSync(join(tmpdir(), 'statusline-bench-')));
process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
const runs = Number(flags.runs);
const startedAt = Date.now() - 600_000;
let serial = 0;

function repository(files: number, name = ''): string {
  const folder = join(root, `repository-${files}${name}`);
  return existsSync(folder) ? folder : world.makeRepository(folder, files);
}

function transcriptOf(megabytes: number, shape: Partial<world.TranscriptShape> = {}): string {
  const { compacted = true, running = true } = shape;
  const file = join(
    root,
    `transcripts-${megabytes}-${compacted}-${running}`,
    'projects',
    'bench',
    'session.jsonl',
  );
  if (!existsSync(file)) world.writeTranscript(file, { bytes: megabytes * world.MB, compacted, running });
  return file;
}

/** A home with the status line installed, and the command that was saved there. */
function installed(config = world.FIVE_SEGMENTS): Pick<Subject, 'home' | 'argv'> {
  const home = join(root, `home-${serial++}`);
  return { home, argv: ['/bin/sh', '-c', world.install(home, config)] };
}

function windowOn(transcript: string, project = repository(300)): world.Window {
  return { session: `session-${serial++}`, project, transcript, startedAt };
}

function appending(window: world.Window, profile = installed()): Subject {
  function prepare(): string {
    world.appendRecord(window.transcript, String(serial++));
    return world.hostInput(window);
  }
  return { ...profile, cwd: window.project, prepare };
}

function idle(profile = installed(), project = repository(300)): Subject {
  const window = windowOn(transcriptOf(90, { running: false }), project);
  return { ...profile, cwd: project, prepare: () => world.hostInput(window) };
}

/** Each run finds no engine, and no checkpoint. */
function withNewEngines(subject: Subject): Subject {
  async function prepare(): Promise<string> {
    await stopEnginesOf(subject.home);
    rmSync(join(subject.home, '.claude', 'statusline', 'sessions'), { recursive: true, force: true });
    return subject.prepare();
  }
  return { ...subject, prepare };
}

function firstFrame(transcript: string): Subject {
  const window = windowOn(transcript);
  return withNewEngines({ ...installed(), cwd: window.project, prepare: () => world.hostInput(window) });
}

function withHistory(turns: number): Subject {
  const subject = appending(windowOn(transcriptOf(90)));
  const random = world.randomFrom(turns);
  for (let session = 0; session < turns / 100; session++) {
    const texts = Array.from({ length: 100 }, (_, turn) =>
      world.turnText(
        `h${session}-${turn}`,
        startedAt - (session * 100 + 101 - turn) * 600_000,
        1 + Math.floor(8 * random()),
        () => 0,
      ),
    );
    world.write(join(subject.home, '.claude', 'projects', 'old', `${session}.jsonl`), texts.join(''));
  }
  execFileSync(process.execPath, [world.BIN, 'eta', 'learn'], {
    env: world.bareEnv(subject.home),
    stdio: 'ignore',
  });
  return subject;
}

function print(name: string, value: number, target: number | null, detail = ''): void {
  const isMiss = target !== null && value > target;
  if (isMiss) process.exitCode = 1;
  console.log(`| ${name} | ${value.toFixed(2)}${isMiss ? ' MISS' : ''} | ${target ?? ''} | ${detail} |`);
}

/** Runs a case if `--only` allows it, and leaves none of its engines to disturb the next. */
async function withSubject<T>(
  name: string,
  make: () => Subject,
  use: (subject: Subject) => Promise<T>,
): Promise<T | null> {
  if (!name.includes(flags.only)) return null;
  const subject = make();
  return use(subject).finally(() => stopEnginesOf(subject.home));
}

function report(
  name: string,
  target: number | null,
  make: () => Subject,
  count = runs,
): Promise<Timed | null> {
  return withSubject(name, make, async (subject) => {
    const timed = await time(subject, count);
    print(name, timed.ratio, target, `${timed.ms.toFixed(1)} ms over ${timed.emptyMs.toFixed(1)}`);
    return timed;
  });
}

async function bySize(
  name: string,
  target: number | null,
  make: (megabytes: number) => Subject,
): Promise<Series> {
  const series: Series = { name, points: [] };
  for (const megabytes of SIZES) {
    const count = target === null ? Math.ceil(15 / Math.sqrt(megabytes)) + 2 : runs;
    const label = `${name}, one appended record, ${megabytes} MB`;
    const timed = await report(label, target, () => make(megabytes), count).catch((error: Error) => {
      if (target !== null) throw error;
      console.log(`| ${label} | fails | | |`);
    });
    if (timed) series.points.push({ megabytes, ms: timed.ms });
  }
  return series;
}

function peer(argv: Subject['argv'], megabytes: number): Subject {
  const home = join(root, `home-${serial++}`);
  mkdirSync(home);
  // Where a peer that scans Claude Code's projects folder will find the transcript.
  symlinkSync(join(transcriptOf(megabytes), '..', '..', '..'), join(home, '.claude'));
  return appending(windowOn(transcriptOf(megabytes)), { home, argv });
}

const at90 = (config?: string): Subject => appending(windowOn(transcriptOf(90)), installed(config));

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}\n`);
console.log('| Case | Measured | Target | |\n|---|---|---|---|');
const series = [
  await bySize('statusline-kit', 0.22, (megabytes) => appending(windowOn(transcriptOf(megabytes)))),
];
await report('Nothing changed', 0.18, idle);
await report('A shell that only reads its input', null, () => ({
  ...idle(),
  argv: ['/bin/sh', '-c', 'read -r _; echo .'],
}));
await report('The full preset and a segment of your own', 0.28, () => at90(world.FULL_AND_OWN));
await report('20,000 turns of history', 0.22, () => withHistory(20_000));
await report('A repository of 100,000 files', 0.22, () =>
  appending(windowOn(transcriptOf(1), repository(100_000))),
);
await report('The Node client', 1.3, () => {
  const subject = at90();
  return {
    ...subject,
    argv: [process.execPath, join(subject.home, '.claude', 'statusline', 'statusline.cjs')],
  };
});
for (const [name, transcript] of Object.entries({
  '1 MB': () => transcriptOf(1),
  '1 MB of small records': () => world.write(join(root, 'small.jsonl'), world.smallRecords(world.MB)),
  '90 MB': () => transcriptOf(90, { compacted: false }),
  '90 MB, after a compaction': () => transcriptOf(90),
}))
  await report(`First frame, ${name}`, 4, () => firstFrame(transcript()), Math.ceil(runs / 3));

for (const host of OTHER_HOSTS) {
  const windowOf = (megabytes: number, isWorking: boolean): Subject =>
    hostSubject(host, { home: join(root, `home-${serial++}`), cwd: repository(300), megabytes, isWorking });
  for (const megabytes of [1, 90])
    await report(`${host.title}, an appended call, ${megabytes} MB`, 0.22, () => windowOf(megabytes, true));
  await report(`${host.title}, nothing changed`, 0.18, () => windowOf(90, false));
  await report(
    `${host.title}, first frame, 90 MB`,
    4,
    () => withNewEngines(windowOf(90, true)),
    Math.ceil(runs / 3),
  );
}

const IDLE = 'CPU per refresh of ten idle windows';
await withSubject(IDLE, idle, async (first) => {
  const others = Array.from({ length: 9 }, (_, index) => idle(first, repository(300, `-${index}`)));
  print(IDLE, await idleCpuRatio([first, ...others], 60), 0.25);
});

if ('sessions'.includes(flags.only)) {
  const windows = Array.from({ length: 50 }, () => windowOn(transcriptOf(1)));
  for (const [name, { ratio }] of await timeSessions(installed().home, windows, runs))
    print(`statusline ${name}, with 50 windows`, ratio, 2);
}

const USAGE = 'statusline usage, with 2,000 transcripts of 1 GB';
if (USAGE.includes(flags.only)) {
  const daily = flags['no-peers'] ? null : findDailyReport();
  const { first, later, other } = await timeUsage(join(root, 'usage'), daily);
  print(`${USAGE}, first run`, first.ratio, null, `${first.ms.toFixed(0)} ms`);
  print(`${USAGE}, later runs`, later.ratio, 6, `${later.ms.toFixed(0)} ms`);
  if (other)
    print('That first run, over ccusage daily', first.ms / other.ms, 0.2, `${other.ms.toFixed(0)} ms`);
}

for (const transcripts of [3, 2000]) {
  const labelOf = (command: string): string => `statusline ${command}, with ${transcripts} transcripts`;
  const wanted = COMMANDS.filter((command) => labelOf(command).includes(flags.only));
  if (wanted.length === 0) continue;
  const { home } = installed();
  for await (const [command, { ratio, ms }] of timeCommands(wanted, { home, transcripts }))
    print(labelOf(command), ratio, null, `${ms.toFixed(0)} ms`);
}

const MEMORY = "An engine's private memory, in MiB";
await withSubject(MEMORY, at90, async (subject) => {
  const { mostMiB, growthMiB } = await memory(subject, 20_000);
  print(MEMORY, mostMiB, 32);
  print('Its growth over 20,000 refreshes', growthMiB, 5);
});

for (const { name, argv } of flags['no-peers'] ? [] : findPeers())
  series.push(await bySize(name, null, (megabytes) => peer(argv, megabytes)));
endMeasuring();
if (flags.chart) world.write(flags.chart, drawChart(series.filter(({ points }) => points.length > 0)));

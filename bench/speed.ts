/** `npm run bench [-- --only TEXT] [--no-peers] [--runs N] [--chart FILE]`. Needs a quiet POSIX machine and 1.5 GB of disk. */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { drawChart, type Series } from './chart';
import { idleCpuSeconds } from './idle-windows';
import { backgroundDone, type Measured, measure, type Subject } from './measure';
import { findPeers, installPeers } from './peers';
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

function newHome(config = world.FIVE_SEGMENTS): string {
  const home = join(root, `home-${serial++}`);
  world.write(join(home, 'statusline.config.ts'), config);
  return home;
}

function windowOn(transcript: string, project = repository(300)): world.Window {
  return { session: `session-${serial++}`, project, transcript, startedAt };
}

function appending(window: world.Window, home = newHome()): Subject {
  function prepare(): string {
    world.appendRecord(window.transcript, String(serial++));
    return world.hostInput(window);
  }
  return { argv: [process.execPath, world.BIN], home, cwd: window.project, prepare };
}

function installed(subject: Subject): Subject {
  return { ...subject, argv: ['/bin/sh', '-c', world.install(subject.home, world.FIVE_SEGMENTS)] };
}

function idle(): Subject {
  const window = windowOn(transcriptOf(90, { running: false }));
  return installed({ ...appending(window), prepare: () => world.hostInput(window) });
}

function firstFrame(compacted: boolean): Subject {
  const home = newHome();
  async function prepare(): Promise<string> {
    await backgroundDone(home);
    return world.hostInput(windowOn(transcriptOf(90, { compacted })));
  }
  return { argv: [process.execPath, world.BIN], home, cwd: repository(300), prepare };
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

let misses = 0;

async function report(
  name: string,
  target: number | null,
  subject: () => Subject,
  count = runs,
): Promise<Measured | null> {
  if (!name.includes(flags.only)) return null;
  const measured = await measure(subject(), count);
  const { ratio, ms, emptyMs, cpuRatio, extraMiB } = measured;
  const isMiss = target !== null && (ratio > target || (extraMiB ?? 0) > 15);
  if (isMiss) misses++;
  const memory = extraMiB === null ? '' : `${extraMiB < 0 ? '' : '+'}${extraMiB.toFixed(0)}`;
  const cells = [
    name,
    target?.toFixed(2) ?? '',
    ratio.toFixed(2) + (isMiss ? ' MISS' : ''),
    `${ms.toFixed(1)} / ${emptyMs.toFixed(1)}`,
    cpuRatio.toFixed(2),
    memory,
  ];
  console.log(`| ${cells.join(' | ')} |`);
  return measured;
}

async function bySize(
  name: string,
  target: number | null,
  subject: (megabytes: number) => Subject,
): Promise<Series> {
  const series: Series = { name, points: [] };
  for (const megabytes of SIZES) {
    const count = target === null ? Math.ceil(15 / Math.sqrt(megabytes)) + 2 : runs;
    const label = `${name}, one appended record, ${megabytes} MB`;
    const measured = await report(label, target, () => subject(megabytes), count).catch((error: Error) => {
      if (target !== null) throw error;
      console.log(`| ${label} | | fails | | | |`);
    });
    if (measured) series.points.push({ megabytes, ms: measured.ms });
  }
  return series;
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}\n`);
console.log('| Case | Target | Time ratio | ms / empty | CPU ratio | MiB |\n|---|---|---|---|---|---|');
const ours = await bySize('statusline-kit', 1.3, (megabytes) => appending(windowOn(transcriptOf(megabytes))));
await report('The same through the launcher, 90 MB', null, () =>
  installed(appending(windowOn(transcriptOf(90)))),
);
await report('Nothing changed, through the launcher', 0.3, idle);
await report('First frame, 90 MB, recent compaction', 2, () => firstFrame(true), Math.ceil(runs / 3));
await report('First frame, 90 MB, no compaction', 2, () => firstFrame(false), Math.ceil(runs / 3));
await report('The full preset, 90 MB', 1.6, () =>
  appending(windowOn(transcriptOf(90)), newHome(world.FULL_PRESET)),
);
await report('With a segment of your own, 90 MB', null, () =>
  appending(windowOn(transcriptOf(90)), newHome(world.OWN_SEGMENT)),
);
await report('20,000 turns of history, 90 MB', 1.3, () => withHistory(20_000));
const smallRepository = await report('A repository of 300 files, 1 MB', 1.3, () =>
  appending(windowOn(transcriptOf(1))),
);
await report('A repository of 100,000 files, 1 MB', (smallRepository?.ratio ?? 1.3) + 0.1, () =>
  appending(windowOn(transcriptOf(1), repository(100_000))),
);

const series = [ours];
for (const { name, argv } of flags['no-peers'] ? [] : findPeers()) {
  series.push(
    await bySize(name, null, (megabytes) => {
      const subject = appending(windowOn(transcriptOf(megabytes)));
      // Where a peer that scans Claude Code's projects folder will find the transcript.
      execFileSync('ln', [
        '-s',
        join(transcriptOf(megabytes), '..', '..', '..'),
        join(subject.home, '.claude'),
      ]);
      return { ...subject, argv };
    }),
  );
}
if (flags.chart) world.write(flags.chart, drawChart(series.filter(({ points }) => points.length > 0)));

if ('Ten idle windows'.includes(flags.only)) {
  const home = newHome();
  const command = world.install(home, world.FIVE_SEGMENTS);
  const transcript = transcriptOf(90, { running: false });
  const windows = Array.from({ length: 10 }, (_, index) =>
    windowOn(transcript, repository(300, `-${index}`)),
  );
  const seconds = await idleCpuSeconds(command, home, windows, 60);
  console.log(`\nTen idle windows, each in its own repository, for a minute: ${seconds.toFixed(1)} s of CPU`);
}
process.exitCode = misses > 0 ? 1 : 0;

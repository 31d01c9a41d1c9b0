import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Env, removePath, sessionDir, stripStyling, tryTo } from '@statusline-kit/core/internal';
import { stopEngines } from '@statusline-kit/engine';
import { claude, flagsOf, type KnownHost, nameFor, stateDir, withoutWindow } from '@statusline-kit/hosts';
import { TRIAL_SESSION } from '@statusline-kit/sessions';
import { binOf, runningPackage } from '../install/app';
import { forHost, runningInvocation } from '../install/invocation';
import { type JsonFrame, parseJsonFrame } from '../output/json-frame';
import type { Finding } from './finding';

const RUN_LIMIT_MS = 10_000;
/** With `refreshInterval: 1`, Claude Code cancels a run that takes longer. */
const HOST_PATIENCE_MS = 1000;
const CATCH_UP_MS = 4000;

export interface Frames {
  /** Its times are those of a session's start. */
  first: JsonFrame;
  /** Drawn once late loads have finished, or had their chance to. */
  settled: JsonFrame;
}

interface Trial {
  findings: Finding[];
  frames: Frames | null;
}

type Run = SpawnSyncReturns<string> & { ms: number };

/** Where a trial is drawn. */
interface Place {
  host: KnownHost;
  projectDir: string;
  env: Env;
}

/** A session before its first prompt: with no cost and no transcript, it adds nothing to the ledger or history. */
function newSessionInput({ host, projectDir, env }: Place): string {
  const session = {
    session_id: TRIAL_SESSION,
    transcript_path: join(sessionDir(stateDir(env), TRIAL_SESSION), 'no-transcript.jsonl'),
    cwd: projectDir,
    model: { id: 'claude', display_name: 'Claude' },
    workspace: { current_dir: projectDir, project_dir: projectDir },
    context_window: { context_window_size: 200_000, current_usage: null },
  };
  return `${JSON.stringify(host.setup.sampleInput(claude.parseInput(JSON.stringify(session)).input))}\n`;
}

/** Runs a saved command through the shell as the host does, or without one this copy. */
function run(command: string | null, flags: string[], place: Place): Run {
  const { host, projectDir, env } = place;
  const options = {
    env: withoutWindow(env, 100, projectDir),
    input: newSessionInput(place),
    encoding: 'utf8',
    timeout: RUN_LIMIT_MS,
    killSignal: 'SIGKILL',
  } as const;
  const { file, args, shell } =
    command === null
      ? { file: process.execPath, args: [binOf(runningPackage()), ...flagsOf(host), ...flags], shell: false }
      : // Without that flag, a server's command draws one frame.
        host.adapter.inShell([command.replace(/ --serve$/, ''), ...flags].join(' '), env);
  const startedAt = performance.now();
  // cmd.exe, the last resort among shells, would find a `node` that the repository holds.
  const cwd = shell && process.platform === 'win32' ? stateDir(env) : projectDir;
  const result = spawnSync(file, args, { ...options, cwd, shell });
  return { ...result, ms: Math.round(performance.now() - startedAt) };
}

function rowsOf(output: string | null): string[] {
  return (output ?? '')
    .split('\n')
    .map(stripStyling)
    .filter((row) => row.trim())
    .slice(0, 8);
}

/** The launcher exits 0 with a message in place of the line, so only a frame from `--json` shows that it works. */
function judge(
  { status, stdout, stderr, error, ms }: Run,
  drawsFrames: boolean,
  { host, env }: Place,
): Finding {
  const details = rowsOf(stdout);
  if (status !== 0 || details.length === 0 || !drawsFrames) {
    const ending =
      status === null ? `does not finish (${error?.message ?? 'killed'})` : `exits with ${status}`;
    return {
      level: 'broken',
      text: `The saved command ${status === 0 ? 'draws no frame' : ending}`,
      details: [...details, ...rowsOf(stderr)],
      next: `Run: ${forHost(`${runningInvocation(env)} install`, host)}`,
    };
  }
  if (ms < HOST_PATIENCE_MS) return { level: 'ok', text: `Drew a new session's line in ${ms} ms`, details };
  const text = `The saved command took ${ms} ms, and the next refresh is due after a second`;
  return { level: 'warning', text, details, next: 'Lower budgetMs, or remove the slowest segment' };
}

async function drawUntilSettled(draw: () => JsonFrame | null): Promise<Frames | null> {
  const first = draw();
  if (first === null) return null;
  const isBehind = ({ segments }: JsonFrame): boolean =>
    segments.some(({ status, pending }) => pending || status === 'late' || status === 'stale');
  let settled = first;
  for (const end = Date.now() + CATCH_UP_MS; isBehind(settled) && Date.now() < end; ) {
    await sleep(150);
    settled = draw() ?? settled;
  }
  return { first, settled };
}

/** Tries the saved command. Where there is none, or it fails, this copy draws, so that the segments are still seen. */
export async function runTrial(
  host: KnownHost,
  command: string | null,
  projectDir: string,
  env: Env,
): Promise<Trial> {
  const place = { host, projectDir, env };
  const framesOf = (source: string | null): Promise<Frames | null> =>
    drawUntilSettled(() => parseJsonFrame(run(source, ['--json'], place).stdout));
  try {
    if (command === null) return { findings: [], frames: await framesOf(null) };
    const frames = await framesOf(command);
    const finding = judge(run(command, [], place), frames !== null, place);
    return { findings: [finding], frames: frames ?? (await framesOf(null)) };
  } finally {
    await stopEngines(stateDir(env), nameFor(host, `session-${TRIAL_SESSION}`));
    tryTo(() => removePath(sessionDir(stateDir(env), TRIAL_SESSION)));
  }
}

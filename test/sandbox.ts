import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stopEngines } from '@statusline-kit/engine';
import { onTestFinished } from 'vitest';
import { scratch } from './scratch';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const BIN = join(ROOT, 'dist', 'statusline.cjs');
export const isPosix = process.platform !== 'win32';

/** For `expect.poll` and `vi.waitFor`, on a machine that may be busy. */
export const PATIENT = { timeout: 30_000, interval: 50 };

export function isRunning(pid: number): boolean {
  try {
    // A container may have nothing to reap a process that has ended.
    const isZombie = existsSync('/proc/self') && /\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    return process.kill(pid, 0) && !isZombie;
  } catch {
    return false;
  }
}

type Env = Record<string, string | undefined>;

export interface RunOptions {
  /** Sent as it is. Defaults to nothing. `null` leaves the pipe open for the test to write to. */
  stdin?: string | null;
  env?: Env;
  cwd?: string;
}

export interface Ended {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface JsonFrame {
  lines: string[];
  segments: { name: string; status: string; ms: number; text: string; data: unknown; error?: string }[];
}

/** A scratch home and project in which to run the built command. Call it inside a test; it cleans up after. */
export function sandbox() {
  const root = scratch();
  const home = join(root, 'home');
  const project = join(root, 'project');
  const state = join(home, '.claude', 'statusline');
  const transcript = join(root, 'session.jsonl');
  for (const folder of [home, project]) mkdirSync(folder);
  const profiles = new Set([state]);
  onTestFinished(() => Promise.all([...profiles].map((folder) => stopEngines(folder))));
  const env: Env = {
    PATH: process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    HOME: home,
    USERPROFILE: home,
    COLUMNS: '120',
    NO_COLOR: '1',
  };

  /** Writes a file, named from the sandbox's root: `home/statusline.config.ts`. */
  function write(path: string, content: string | object): string {
    const file = resolve(root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
    return file;
  }

  /** What the host would send, with top-level fields replaced. */
  function input(fields: object = {}): string {
    const usual = {
      session_id: 'session-1',
      transcript_path: transcript,
      cwd: project,
      model: { id: 'claude-opus-5-6', display_name: 'Opus 5.6' },
      workspace: { current_dir: project, project_dir: project },
      cost: { total_cost_usd: 0.42, total_duration_ms: 60_000 },
    };
    return `${JSON.stringify({ ...usual, ...fields })}\n`;
  }

  function start(
    file: string,
    args: string[],
    options: RunOptions = {},
  ): { child: ChildProcess; ended: Promise<Ended> } {
    if (options.env?.CLAUDE_CONFIG_DIR) profiles.add(join(options.env.CLAUDE_CONFIG_DIR, 'statusline'));
    const child = spawn(file, args, { cwd: options.cwd ?? project, env: { ...env, ...options.env } });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    child.stdin.on('error', () => {});
    if (options.stdin !== null) child.stdin.end(options.stdin);
    return { child, ended: new Promise((done) => child.on('close', (code) => done({ code, ...output }))) };
  }

  /** Runs `statusline` with these arguments. */
  function run(args: string[], options?: RunOptions): Promise<Ended> {
    return start(process.execPath, [BIN, ...args], options).ended;
  }

  /** One refresh with `--json`. */
  async function frame(options: RunOptions & { input?: object; args?: string[] } = {}): Promise<JsonFrame> {
    const { stdout } = await run(['--json', ...(options.args ?? [])], {
      stdin: input(options.input),
      ...options,
    });
    return JSON.parse(stdout);
  }

  /** A frame that has waited for its slow work, as one that is drawn with no engine does within its budget. */
  function settledFrame(): Promise<JsonFrame> {
    return frame({ env: { STATUSLINE_ENGINE: 'off' } });
  }

  function git(...args: string[]): string {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    return execFileSync('git', [...identity, ...args], {
      cwd: project,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  /** The temporary folder of the first engine that has an address. */
  function engineFolder(): string {
    const [name = ''] = readdirSync(join(state, 'engines'));
    return readFileSync(join(state, 'engines', name), 'utf8').split('\n')[0] ?? '';
  }

  return {
    engineFolder,
    root,
    home,
    project,
    state,
    transcript,
    env,
    write,
    input,
    start,
    run,
    frame,
    settledFrame,
    git,
  };
}

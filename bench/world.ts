import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transcript } from 'statusline-kit/testing';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const BIN = join(ROOT, 'dist', 'statusline.cjs');
export const MB = 1_000_000;

export const FIVE_SEGMENTS = `import { contextBar, cost, defineConfig, eta, git, model } from 'statusline-kit';
export default defineConfig({ lines: [[model(), git(), cost()], [eta()], [contextBar()]] });`;
export const FULL_AND_OWN = `import { defineConfig, defineSegment, presets } from 'statusline-kit';
const user = defineSegment({ name: 'user', load: ({ env }) => env.USER ?? 'me', render: ({ data }) => data });
export default defineConfig({ lines: [...presets.full.lines, [user()]] });`;
export const FULL_PRESET = `import { defineConfig, presets } from 'statusline-kit';
export default defineConfig(presets.full);`;

/** A seeded source of numbers in [0, 1): the Park-Miller generator. */
export function randomFrom(seed: number): () => number {
  let state = (seed % 2_147_483_646) + 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return (state - 1) / 2_147_483_646;
  };
}

export function write(file: string, content: string): string {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

function code(length: number): string {
  return ''.padEnd(length, '  const name = "value"; // a line of source\n');
}

/** What the host writes at the start of a context: about 110 kB of prompt and tool schemas. */
function contextStart(at: number, compacted: boolean): string {
  const tools = Array.from({ length: 24 }, (_, index) => ({
    name: `Tool${index}`,
    schema: { description: code(3200) },
  }));
  const builder = transcript({ startAt: at });
  if (compacted) builder.compact({ auto: true });
  return builder
    .attachment('prompt_snapshot', { systemPrompt: [code(22_000)], tools })
    .attachment('instructions', { files: [{ content: code(6000) }] })
    .attachment('skill_listing', { content: code(4000), isInitial: true })
    .toString();
}

const TOOLS = ['Read', 'Edit', 'Bash', 'Grep'];

/** A turn of `calls` tool calls, whose results run from a line to 30 kB. */
export function turnText(id: string, at: number, calls: number, random: () => number, isOver = true): string {
  const turn = transcript({ startAt: at }).prompt(`Work on ${id}`);
  const usage = { input: 500, cacheRead: 46_000, cacheWrite: 1500, output: 350 };
  for (let call = 0; call < calls; call++) {
    const options = { messageId: `msg_${id}_${call}`, usage };
    const text = code(Math.floor(30_000 * random() ** 4));
    turn.wait(3000).thinking(code(400), options);
    turn.call(
      TOOLS[call % TOOLS.length] ?? '',
      { file_path: 'src/app.ts', command: 'npm test' },
      { ...options, id: `toolu_${id}_${call}` },
    );
    turn.wait(1000).result({ text, details: { stdout: text } });
  }
  if (isOver)
    turn
      .wait(2000)
      .text('Done.', { messageId: `msg_${id}`, usage })
      .end();
  return turn.toString();
}

/** Turns whose results are all a line long, so that a megabyte holds as many records as it can. */
export function smallRecords(bytes: number): string {
  let text = '';
  for (let turn = 0; text.length < bytes; turn++)
    text += turnText(`s${turn}`, Date.now() - 86_400_000 + turn * 120_000, 12, () => 0);
  return text;
}

export interface TranscriptShape {
  bytes: number;
  /** Whether the last compaction is 1 MB from the end. Otherwise there is none. */
  compacted: boolean;
  /** Whether the last turn is still running. */
  running: boolean;
}

export function writeTranscript(file: string, { bytes, compacted, running }: TranscriptShape): void {
  const random = randomFrom(bytes);
  const now = Date.now();
  let written = 0;
  let isCompactionDue = compacted && bytes > 2 * MB;
  write(file, contextStart(now - 7_200_000, false));
  for (let turn = 0; written < bytes - 0.3 * MB; turn++) {
    const at = now - 300_000 - (bytes - written) / 2;
    let text = turnText(`t${turn}`, at, 5 + Math.floor(20 * random()), random);
    if (isCompactionDue && written > bytes - 1.2 * MB) {
      text = contextStart(at, true) + text;
      isCompactionDue = false;
    }
    appendFileSync(file, text);
    written += text.length;
  }
  appendFileSync(file, turnText('last', now - 70_000, 15, random, !running));
}

/** One more block of the running turn. */
export function appendRecord(file: string, id: string): void {
  const options = { messageId: `msg_${id}`, usage: { input: 500, cacheRead: 46_000, output: 350 } };
  appendFileSync(file, transcript({ startAt: Date.now() }).thinking(code(600), options).toString());
}

export function makeRepository(folder: string, files: number): string {
  for (let index = 0; index < files; index++)
    write(join(folder, `dir${index % 300}`, `file${index}.txt`), `${index}\n`);
  const identity = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0'];
  for (const args of [
    ['init', '-b', 'main'],
    ['add', '.'],
    ['commit', '-m', 'Start'],
  ]) {
    execFileSync('git', [...identity, ...args], { cwd: folder, stdio: 'ignore' });
  }
  return folder;
}

/** Nothing inherited: a full environment can triple Node's start-up, and flatter every ratio. */
export function bareEnv(home: string): NodeJS.ProcessEnv {
  return { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: home, COLUMNS: '120' };
}

/** Installs into a scratch home, and returns the command that was saved in the settings. */
export function install(home: string, config: string, host = 'claude'): string {
  write(join(home, 'statusline.config.ts'), config);
  execFileSync(process.execPath, [BIN, 'install', '--host', host], { env: bareEnv(home), stdio: 'ignore' });
  const settings = JSON.parse(readFileSync(join(home, `.${host}`, 'settings.json'), 'utf8'));
  return (settings.ui ?? settings).statusLine.command;
}

export interface Window {
  session: string;
  project: string;
  transcript: string;
  startedAt: number;
  usd?: number;
}

/** What the host sends for a window right now. */
export function hostInput({ session, project, transcript, startedAt, usd = 0.42 }: Window): string {
  const resets = Math.floor(startedAt / 1000);
  const input = {
    session_id: session,
    transcript_path: transcript,
    cwd: project,
    prompt_id: '6f1d3c52-0000-4000-8000-000000000001',
    effort: { level: 'high' },
    model: { id: 'claude-opus-5-6', display_name: 'Opus 5.6' },
    workspace: { current_dir: project, project_dir: project, added_dirs: [] },
    version: '2.1.358',
    output_style: { name: 'default' },
    cost: {
      total_cost_usd: usd,
      total_duration_ms: Date.now() - startedAt,
      total_api_duration_ms: 183_000,
      total_lines_added: 156,
      total_lines_removed: 23,
    },
    context_window: {
      total_input_tokens: 48_000,
      total_output_tokens: 350,
      context_window_size: 200_000,
      current_usage: {
        input_tokens: 500,
        output_tokens: 350,
        cache_creation_input_tokens: 1500,
        cache_read_input_tokens: 46_000,
      },
      used_percentage: 24,
      remaining_percentage: 76,
    },
    exceeds_200k_tokens: false,
    prompt_cache: {
      warm: true,
      caching_observed: true,
      ttl: '1h',
      expires_at: resets + 3000,
      requests: 40,
      misses: 1,
      hit_ratio: 0.96,
    },
    fast_mode: false,
    thinking: { enabled: true },
    rate_limits: {
      five_hour: { used_percentage: 31, resets_at: resets + 9000 },
      seven_day: { used_percentage: 12, resets_at: resets + 400_000 },
    },
  };
  return `${JSON.stringify(input)}\n`;
}

/** What `sessions`, `context` and `usage` print, for sample windows, a sample transcript and a sample week. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { WindowSummary } from '@statusline-kit/core';
import { startOfDay } from '@statusline-kit/segment-cost/commands';
import { transcript } from '@statusline-kit/testing';
import type { PicturePanel } from '../packages/cli/src/preview/svg/picture';
import { usageChart } from '../packages/cli/src/usage/chart';
import { dayKey, type Row } from '../packages/cli/src/usage/group';
import { windowTable } from '../packages/sessions/src/table';

const BIN = fileURLToPath(new URL('../dist/statusline.cjs', import.meta.url));
const COLUMNS = 100;

function windowsAt(now: number): (pane: number, name: string, cwd: string, ageS: number) => WindowSummary {
  return (pane, name, cwd, ageS) => ({
    id: name,
    host: 'claude',
    pid: null,
    pane: `%${pane}`,
    where: `tmux %${pane}`,
    name,
    cwd,
    branch: null,
    state: 'working',
    waitingFor: null,
    detail: null,
    since: now - ageS * 1000,
    progress: null,
    remainingS: null,
    usd: null,
    contextPercent: null,
  });
}

function windows(now: number): WindowSummary[] {
  const window = windowsAt(now);
  return [
    {
      ...window(3, 'Release 2.4', '/web', 34),
      state: 'waiting',
      detail: 'Bash: npm publish',
      progress: 0.81,
      branch: 'main',
    },
    { ...window(7, 'Review the docs', '/docs', 410), state: 'failed', detail: 'plan limit', branch: 'main' },
    { ...window(1, 'Queue the billing', '/api', 252), progress: 0.48, remainingS: 200, branch: 'billing' },
  ];
}

function advice(home: string): string[] {
  const lockfile = { type: 'tool_result', tool_use_id: 'read', content: 'abc'.repeat(19_000) };
  const session = transcript()
    .record({ type: 'user', cwd: '/web', message: { content: 'Why does the install fail?' } })
    .call(
      'Read',
      { file_path: '/web/package-lock.json' },
      { id: 'read', usage: { input: 20_000, output: 50 } },
    )
    .record({ type: 'user', message: { content: [lockfile] } })
    .text('A peer dependency is missing.', { usage: { input: 39_050 } });
  const folder = join(home, '.claude', 'projects', 'web');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'sample.jsonl'), String(session));
  const env = {
    HOME: home,
    USERPROFILE: home,
    COLUMNS: String(COLUMNS),
    FORCE_COLOR: '1',
    COLORTERM: 'truecolor',
  };
  const rows = String(
    execFileSync(process.execPath, [BIN, 'context', '--session', 'sample'], { env, cwd: home }),
  ).split('\n');
  const start = rows.findIndex((row) => row.includes('Ways to save')) + 1;
  return rows.slice(start, rows.findIndex((row) => row.includes('Read(')) + 1).map((row) => row.trimStart());
}

function week(now: number): string[] {
  const rowOf = (key: string | null, usd: number): Row => ({
    key,
    usd,
    workS: Math.round(usd * 4.1) * 60,
    accuracy: 'exact',
  });
  const costs = [14.2, 31.75, 22.4, 8.9];
  const rows = costs.map((usd, day) => rowOf(dayKey(startOfDay(now, day + 1 - costs.length)), usd));
  const total = rowOf(
    null,
    costs.reduce((sum, usd) => sum + usd),
  );
  return usageChart(rows, total, { by: 'day', days: 7, now, columns: COLUMNS, env: {} });
}

export function agentsPanel(now: number): PicturePanel {
  const window = windowsAt(now);
  const all: WindowSummary[] = [
    {
      ...window(3, 'Release 2.4', '/web', 34),
      host: 'copilot',
      state: 'waiting',
      detail: 'Bash: npm publish',
      progress: 0.81,
      branch: 'main',
      contextPercent: 38,
    },
    {
      ...window(1, 'Queue the billing', '/api', 252),
      progress: 0.48,
      remainingS: 200,
      branch: 'billing',
      usd: 2.14,
      contextPercent: 41,
    },
    {
      ...window(5, 'Port the parser', '/cli', 95),
      host: 'codex',
      progress: 0.3,
      remainingS: 130,
      branch: 'parser',
      contextPercent: 17,
    },
    {
      ...window(7, 'Review the docs', '/docs', 410),
      host: 'qwen',
      state: 'done',
      branch: 'main',
      contextPercent: 6,
    },
  ];
  return {
    caption: 'statusline sessions',
    lines: windowTable(all, { now, columns: COLUMNS + 10, hasColor: true }),
  };
}

export function commandPanels(home: string, now: number): PicturePanel[] {
  return [
    {
      caption: 'statusline sessions',
      lines: windowTable(windows(now), { now, columns: COLUMNS, hasColor: true }),
    },
    { caption: 'statusline context', lines: advice(home) },
    { caption: 'statusline usage', lines: week(now) },
  ];
}

/** The time left, in the line that Claude Code animates while it works. The window's engine works it out. */
import type { EngineInterface, On } from 'claude-code';
import { installedCommand, windowRecord } from './state';

const EVERY_MS = 500;
/** An engine renews the record of a working window every 2 s. One that is silent for longer is not there. */
const SILENT_MS = 4000;
/** Where starting one does not help, it is not tried at every look. */
const RESTART_MS = 15_000;

let timeLeft: string | null = null;
/** Set while the main agent's turn runs. */
let turn: { timer: { cancel(): void }; startedAt: number; triedAt: number } | null = null;

/** Stands in for the status line's first run, on a surface that has none. The engine then follows the window by itself. */
async function startEngine($: EngineInterface, env: Record<string, string>): Promise<void> {
  const command = await installedCommand($);
  if (!command) return;
  const cwd = await $.session.cwd();
  const input = {
    session_id: await $.session.id(),
    transcript_path: (await $.session.info()).transcriptPath,
    cwd,
    workspace: { current_dir: cwd, project_dir: env.CLAUDE_PROJECT_DIR ?? cwd },
    model: { id: await $.session.model() },
  };
  await $.process.run(command, { env, stdin: `${JSON.stringify(input)}\n` });
}

async function look($: EngineInterface, env: Record<string, string>): Promise<void> {
  const [record, now] = await Promise.all([windowRecord($, env.CLAUDE_PID ?? ''), $.clock.now()]);
  if (!turn) return;
  const writtenAt = typeof record?.at === 'number' ? record.at : 0;
  const isCurrent = writtenAt >= turn.startedAt && now - writtenAt < SILENT_MS;
  const text = isCurrent && typeof record?.timeLeft === 'string' ? record.timeLeft : null;
  if (text !== timeLeft) $.ui.invalidate('ui.render');
  timeLeft = text;
  if (now - Math.max(writtenAt, turn.startedAt) < SILENT_MS || now - turn.triedAt < RESTART_MS) return;
  turn.triedAt = now;
  await startEngine($, env).catch(() => {});
}

export function endTurn(): void {
  turn?.timer.cancel();
  turn = null;
  timeLeft = null;
}

export async function beginTurn($: EngineInterface): Promise<void> {
  endTurn();
  if (!(await installedCommand($))) return;
  const [env, startedAt] = await Promise.all([$.process.hookEnv(), $.clock.now()]);
  turn = { timer: $.clock.every(EVERY_MS, () => look($, env)), startedAt, triedAt: -Infinity };
}

export function registerSpinner(on: On): void {
  on('ui.render', { component: 'Spinner' }, (_, e, next) =>
    next(timeLeft === null ? e : { ...e, props: { ...e.props, suffix: `${e.props.suffix} ${timeLeft}` } }),
  );
}

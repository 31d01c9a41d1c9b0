import { existsSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import {
  type ExecResult,
  isFields,
  type Notify,
  type WindowSummary,
  windowLabel,
} from '@statusline-kit/core';
import {
  cleanText,
  durationIn,
  type Env,
  fileName,
  inFolder,
  LINE_WORDS,
  openChildren,
  recordError,
  sessionDir,
  tryTo,
  wordsOf,
} from '@statusline-kit/core/internal';
import { inShell } from '@statusline-kit/hosts';
import type { WindowEvent } from './events';
import type { Refresh } from './follow';
import { systemNotifier } from './notifier';
import { reasonIn, WINDOW_WORDS } from './words';

export const NOTIFY_WORDS = {
  done: (window: string, time: string): string => `${window} is done after ${time}`,
  waiting: (window: string): string => `${window} is waiting for you`,
  failed: (window: string): string => `${window} has failed`,
};

const LIMIT_MS = 10_000;
const DEFAULT_AFTER_S = 30;

/** A config with a mistake is still used, so each part is taken only if it is of the right kind. */
export function notifySettings(notify: Notify | undefined): Required<Notify> {
  const { on, afterS, command }: Notify = isFields(notify) ? notify : { on: [] };
  return {
    on: on === undefined ? ['done', 'waiting'] : [on].flat(),
    afterS: typeof afterS === 'number' ? afterS : DEFAULT_AFTER_S,
    command: typeof command === 'string' ? command.trim() : '',
  };
}

/** True for the first to ask, of all the engines and windows that ever see this session. */
function claim(state: string, sessionId: string, { key }: WindowEvent): boolean {
  const file = join(sessionDir(state, sessionId), 'notified', fileName(key));
  return tryTo(() => inFolder(file, () => writeFileSync(file, '', { flag: 'wx', mode: 0o600 })));
}

function textOf({ kind, ageMs }: WindowEvent, window: WindowSummary, { config, build }: Refresh): string {
  const words = wordsOf('notify', NOTIFY_WORDS, config, build);
  const [name, age] = [windowLabel(window), durationIn(wordsOf('line', LINE_WORDS, config, build))(ageMs)];
  const reason =
    window.waitingFor === null
      ? ''
      : `: ${reasonIn(wordsOf('windows', WINDOW_WORDS, config, build), window.waitingFor)}`;
  return cleanText(kind === 'done' ? words.done(name, age) : words.waiting(name) + reason);
}

/** What a `notify.command` gets on stdin. */
interface Notification {
  event: WindowEvent['kind'];
  session: string;
  cwd: string | null;
  text: string;
}

/** Hands a notification to the config's command, or else to the system. Rejects with the cause of a failure. */
export async function sendNotification(
  notification: Notification,
  { command, projectDir, env: inherited }: { command: string; projectDir: string | null; env: Env },
): Promise<void> {
  const folders = command ? [projectDir, notification.cwd] : [];
  const cwd = folders.find((folder) => folder !== null && existsSync(folder)) ?? homedir();
  const { exec, killAll } = openChildren({ cwd, env: inherited, inShell });
  const { file, args, env } = systemNotifier(notification.text);
  const stdin = `${JSON.stringify(notification)}\n`;
  const name = command ? 'its command' : file;
  let timer: NodeJS.Timeout | undefined;
  const { code, stderr } = await new Promise<ExecResult>((resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`${name} was ended after ${LIMIT_MS / 1000} s`)), LIMIT_MS);
    (command ? exec(command, [], { shell: true, stdin }) : exec(file, args, { env })).then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    killAll();
  });
  if (code !== 0) throw new Error(`${name} exited with ${code}. ${stderr}`.trim());
}

/** Tells the user of an event, if the config asks for that and nobody has yet. A failure is kept for `doctor`. */
export async function notify(
  state: string,
  event: WindowEvent,
  window: WindowSummary,
  refresh: Refresh,
): Promise<void> {
  const { on, command } = notifySettings(refresh.config.notify);
  if (!on.includes(event.kind) || !claim(state, window.id, event)) return;
  await sendNotification(
    { event: event.kind, session: window.id, cwd: window.cwd, text: textOf(event, window, refresh) },
    { command, projectDir: refresh.parsed.input.workspace.project_dir, env: refresh.env },
  ).catch((error) => recordError(state, 'notify', error));
}

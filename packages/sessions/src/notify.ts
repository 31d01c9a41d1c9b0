import { existsSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Exec, isFields, type Notify, windowLabel } from '@statusline-kit/core';
import {
  cleanText,
  durationIn,
  type Env,
  fileName,
  inFolder,
  LINE_WORDS,
  messageOf,
  openChildren,
  recordError,
  sessionDir,
  tryTo,
  wordsOf,
} from '@statusline-kit/core/internal';
import { DEFAULT_HOST, hostNamed, type KnownHost } from '@statusline-kit/hosts';
import { CHANNELS, type Channel, type Delivery, succeed } from './channels';
import { waitDetail } from './detail';
import type { WindowEvent } from './events';
import type { Refresh } from './follow';
import type { Place } from './place';
import type { WindowRecord } from './record';
import { reasonIn, WINDOW_WORDS } from './words';

export const NOTIFY_WORDS = {
  done: (window: string, time: string): string => `${window} is done after ${time}`,
  waiting: (window: string): string => `${window} is waiting for you`,
  failed: (window: string): string => `${window} has failed`,
};

const LIMIT_MS = 10_000;
const DEFAULT_AFTER_S = 30;

const EVENTS = ['done', 'waiting', 'failed'] as const;

function isChannel(name: string): name is Channel {
  return Object.hasOwn(CHANNELS, name);
}

/** A config with a mistake is still used, so each part is taken only if it is of the right kind. */
export function notifySettings(notify: Notify | undefined, env: Env): Required<Notify> {
  const { on, afterS, via, command }: Notify = isFields(notify) ? notify : { on: [] };
  // Over SSH, the desktop is not the one that the person sits at.
  const usual = Object.keys(CHANNELS).filter((name) => name !== 'desktop' || !env.SSH_CONNECTION);
  return {
    on: on === undefined ? EVENTS : [on].flat(),
    afterS: typeof afterS === 'number' ? afterS : DEFAULT_AFTER_S,
    via: [via ?? usual].flat().filter(isChannel),
    command: typeof command === 'string' ? command.trim() : '',
  };
}

/** True for the first to ask, of all the engines and windows that ever see this session. */
function claim(state: string, sessionId: string, { key }: WindowEvent): boolean {
  const file = join(sessionDir(state, sessionId), 'notified', fileName(key));
  return tryTo(() => inFolder(file, () => writeFileSync(file, '', { flag: 'wx', mode: 0o600 })));
}

function textOf({ kind, ageMs }: WindowEvent, record: WindowRecord, { config, build }: Refresh): string {
  const words = wordsOf('notify', NOTIFY_WORDS, config, build);
  const [name, age] = [
    windowLabel(record.summary),
    durationIn(wordsOf('line', LINE_WORDS, config, build))(ageMs),
  ];
  const reason = record.failure ?? record.summary.waitingFor;
  const why = reason === null ? '' : `: ${reasonIn(wordsOf('windows', WINDOW_WORDS, config, build), reason)}`;
  return cleanText(kind === 'done' ? words.done(name, age) : words[kind](name) + why);
}

/** What a `notify.command` gets on stdin. */
interface Notification {
  event: WindowEvent['kind'];
  host: string;
  session: string;
  cwd: string | null;
  pid: number | null;
  pane: string | null;
  /** It has none of the transcript's text, since a command may send it anywhere. */
  text: string;
  /** What the window waits for, or why it failed. */
  detail: string | null;
}

interface Route extends Pick<Required<Notify>, 'command' | 'via'>, Pick<Delivery, 'place' | 'env'> {
  host: KnownHost;
  state: string;
  projectDir: string | null;
}

async function throughChannels(
  via: readonly Channel[],
  send: (channel: Channel) => Promise<void>,
): Promise<Channel> {
  const causes: string[] = [];
  for (const channel of via) {
    try {
      await send(channel);
      return channel;
    } catch (error) {
      causes.push(messageOf(error));
    }
  }
  throw new Error(causes.join('; ') || 'notify.via names no way to send it');
}

/** Hands a notification to the config's command, or else to the first channel that takes it. Rejects with the causes. */
export async function sendNotification(
  notification: Notification,
  route: Route,
): Promise<Channel | 'command'> {
  const { command, via, host, state, projectDir, place, env } = route;
  const folders = command ? [projectDir, notification.cwd] : [];
  const cwd = folders.find((folder) => folder !== null && existsSync(folder)) ?? homedir();

  async function withinLimit(name: string, task: (exec: Exec) => Promise<unknown>): Promise<void> {
    const { exec, killAll } = openChildren({ cwd, env, inShell: host.adapter.inShell });
    let timer: NodeJS.Timeout | undefined;
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error(`${name} was ended after ${LIMIT_MS / 1000} s`)), LIMIT_MS);
      task(exec).then(resolve, reject);
    }).finally(() => {
      clearTimeout(timer);
      killAll();
    });
  }

  if (command) {
    const stdin = `${JSON.stringify(notification)}\n`;
    await withinLimit('its command', (exec) =>
      succeed('its command', exec(command, [], { shell: true, stdin })),
    );
    return 'command';
  }
  const { event, session, text: storableText, detail } = notification;
  const text = event === 'waiting' && detail ? `${storableText} (${detail})` : storableText;
  const delivery = {
    title: host.title,
    text,
    storableText,
    place,
    env,
    sessionFolder: sessionDir(state, session),
  };
  return throughChannels(via, (channel) =>
    withinLimit(channel, (exec) => CHANNELS[channel]({ ...delivery, exec })),
  );
}

/** Tells the user of an event, if the config asks for that and nobody has yet. A failure is kept for `doctor`. */
export async function notify(
  state: string,
  event: WindowEvent,
  record: WindowRecord & { place: Place },
  refresh: Refresh,
): Promise<void> {
  const { summary, pid, place, transcript, failure } = record;
  const { env, config, parsed } = refresh;
  const host = hostNamed(record.host) ?? DEFAULT_HOST;
  const settings = notifySettings(config.notify, env);
  if (!settings.on.includes(event.kind) || !claim(state, summary.id, event)) return;
  const detail =
    event.kind === 'waiting' && transcript
      ? waitDetail(transcript, { ...summary, host: host.name })
      : failure;
  await sendNotification(
    {
      event: event.kind,
      host: host.name,
      session: summary.id,
      cwd: summary.cwd,
      pid,
      pane: place.tmux?.pane ?? null,
      text: textOf(event, record, refresh),
      detail: detail ? cleanText(detail) : null,
    },
    { ...settings, host, state, projectDir: parsed.input.workspace.project_dir, place, env },
  ).catch((error) => recordError(state, 'notify', error));
}

/** The ways in which a notification can reach the person. Each rejects, with the cause, when it cannot. */
import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Exec, isFields, type Notify } from '@statusline-kit/core';
import { type Env, openFiles, removePath, under, writeAtomically } from '@statusline-kit/core/internal';
import { systemNotifier } from './notifier';
import type { Place } from './place';

/** The mod looks once a second, and the person's own hooks run before it answers. */
const MOD_WAIT = { everyMs: 100, times: 50 };

export type Channel = NonNullable<Notify['via']>[number];

export interface Delivery {
  /** The host's name, as people write it. */
  title: string;
  /** Clean text. */
  text: string;
  /** The same without any of the transcript's text, for where it passes through a file. */
  storableText: string;
  place: Place;
  /** The session's folder in the state folder. */
  sessionFolder: string;
  env: Env;
  exec: Exec;
}

export async function succeed(name: string, result: ReturnType<Exec>): Promise<string> {
  const { code, stdout, stderr } = await result;
  if (code !== 0) throw new Error(`${name} exited with ${code}. ${stderr}`.trim());
  return stdout;
}

/** A terminal that knows neither sequence ignores it, and still has the bell. */
function writeTo(tty: string, terminalName: string, { title, text }: Delivery): void {
  const notice = /^(foot|rxvt)/.test(terminalName) ? `777;notify;${title};${text}` : `9;${title}: ${text}`;
  const descriptor = openSync(tty, constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
  try {
    writeSync(descriptor, `\x1b]${notice}\x07\x07`);
  } finally {
    closeSync(descriptor);
  }
}

async function desktop({ title, text, exec }: Delivery): Promise<void> {
  const { file, args, env } = systemNotifier({ title, text });
  await succeed(file, exec(file, args, { env }));
}

/** A message that stays until a key is pressed, in every client, and a notification in each client's own terminal. */
async function tmux(delivery: Delivery): Promise<void> {
  const { title, text, place, exec } = delivery;
  if (!place.tmux) throw new Error('the window is not in tmux');
  const server = place.tmux.socket ? ['-S', place.tmux.socket] : [];
  const run = (...args: string[]): Promise<string> => succeed('tmux', exec('tmux', [...server, ...args]));
  const clients = (await run('list-clients', '-F', '#{client_tty} #{client_termname}')).match(/^\/dev\/.*/gm);
  if (!clients) throw new Error('no terminal shows the tmux server');
  // As an option's value, the text is read neither for formats nor for times. The last blank keeps a `;` from ending a command.
  const keep = ['set-option', '-g', '@statusline-notice', `${title}: ${text.replaceAll('#', '##')} `, ';'];
  for (const [tty = '', name = ''] of clients.map((client) => client.split(' '))) {
    await run(
      ...keep,
      'display-message',
      '-c',
      tty,
      '-d',
      '0',
      '#{@statusline-notice}',
      ';',
      'set-option',
      '-gu',
      '@statusline-notice',
    );
    writeTo(tty, name, delivery);
  }
}

/** Leaves the text for the plugin's mod, which hands it to the host and writes how that went. */
async function host({ storableText: text, sessionFolder }: Delivery): Promise<void> {
  const files = openFiles();
  const [request, answer] = [
    under(sessionFolder, 'plugin', 'notify.json'),
    under(sessionFolder, 'plugin', 'notified.json'),
  ];
  if (!files.stat(under(sessionFolder, 'context-bar', 'host.json')))
    throw new Error('the plugin does not run in the window');
  try {
    removePath(answer);
    writeAtomically(request, JSON.stringify({ text }));
    for (let count = 0; count < MOD_WAIT.times; count++) {
      await sleep(MOD_WAIT.everyMs);
      const outcome = files.json(answer);
      if (!isFields(outcome)) continue;
      if (outcome.isSent === true) return;
      throw new Error(`the host did not send it: ${outcome.reason}`);
    }
    throw new Error('the plugin did not answer');
  } finally {
    for (const file of [request, answer]) removePath(file);
  }
}

async function terminal(delivery: Delivery): Promise<void> {
  const { place, env } = delivery;
  if (!place.tty) throw new Error('the window has no terminal that can be found');
  writeTo(place.tty, env.TERM ?? '', delivery);
}

/** In the order in which they are tried. */
export const CHANNELS: Readonly<Record<Channel, (delivery: Delivery) => Promise<void>>> = {
  desktop,
  tmux,
  host,
  terminal,
};

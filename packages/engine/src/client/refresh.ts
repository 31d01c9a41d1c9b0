/** The Node client: it reads stdin, asks the window's engine, and prints. It starts an engine where there is none. */
import { resolve } from 'node:path';
import { absoluteProfile, type KnownHost } from '@statusline-kit/hosts';
import { type ClientRequest, lastResort } from '../protocol';
import { askThroughFifo } from './fifo';
import { print, readInput } from './stdio';
import { askForFrame } from './window';

export { loadBundle } from '../code-cache';
export { drawFor } from './serving';
export { print };

export type Flags = Pick<ClientRequest, 'json' | 'config' | 'now'>;

/** Claude may have deleted the folder that it is working in. */
function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    return '/';
  }
}

/** Tells whether a frame was printed. */
async function draw(host: KnownHost, flags: Flags): Promise<boolean> {
  const { env } = process;
  const { rawInput, inputProblem, fields } = readInput(
    env.STATUSLINE_INPUT === undefined ? '' : `${env.STATUSLINE_INPUT}\n`,
  );
  delete env.STATUSLINE_INPUT;
  const cwd = workingFolder();
  Object.assign(env, absoluteProfile(env, fields, cwd));
  const config = flags.config === undefined ? undefined : resolve(flags.config);
  const request: ClientRequest = { rawInput, inputProblem, ...flags, config, cwd, env: JSON.stringify(env) };
  return askForFrame({ host, request, env, fields, onFrame: print, shortcut: askThroughFifo });
}

/** One refresh. Whatever happens it prints something and exits 0, since the host blanks the line otherwise. */
export async function refresh(host: KnownHost, flags: Flags): Promise<never> {
  if (!(await draw(host, flags).catch(() => false))) print(lastResort(flags));
  return process.exit(0);
}

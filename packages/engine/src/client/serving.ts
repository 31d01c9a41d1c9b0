/** The client for a host's server, which stays for as long as its window, and so can outlive an upgrade. */
import { execFile } from 'node:child_process';
import { basename, dirname, join } from 'node:path';
import { fieldAt } from '@statusline-kit/core';
import { type Env, openFiles } from '@statusline-kit/core/internal';
import type { DrawFrame, KnownHost } from '@statusline-kit/hosts';
import { recordFile } from '../kept';
import { lastResort } from '../protocol';
import { objectIn } from './stdio';
import { askForFrame } from './window';

/** The command of the installed build, once that is another than this one. Each is in `app/<build>/dist`. */
function newerCommand(host: KnownHost, env: Env): string | null {
  const own = dirname(__dirname);
  if (basename(dirname(own)) !== 'app') return null;
  const build = fieldAt(openFiles().json(recordFile(host, env)), 'build');
  return typeof build === 'string' && build !== basename(own)
    ? join(dirname(own), build, 'dist', 'statusline.cjs')
    : null;
}

/** An engine that it starts has this process's environment. */
export function drawFor(host: KnownHost): DrawFrame {
  return ({ rawInput, env, cwd }) =>
    new Promise((onFrame) => {
      const giveUp = (): void => onFrame(lastResort({}));
      // A newer engine may speak another protocol. Its command line stays the same.
      const newer = newerCommand(host, env);
      if (newer) {
        const options = { env, windowsHide: true, cwd: openFiles().stat(cwd) ? cwd : undefined };
        const { stdin } = execFile(process.execPath, [newer, '--host', host.name], options, (error, frame) =>
          error ? giveUp() : onFrame(frame),
        );
        stdin?.on('error', () => {}).end(rawInput);
        return;
      }
      const request = { rawInput, cwd, env: JSON.stringify(env) };
      askForFrame({ host, request, env, fields: objectIn(rawInput), onFrame }).then(giveUp, giveUp);
    });
}

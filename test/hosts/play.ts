/** `npm run test:hosts` runs this, with the hosts installed and no network. */
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listEngines } from '@statusline-kit/engine';
import { expect, test } from 'vitest';
import { PATIENT, sandbox } from '../sandbox';
import { KEYS, openTerminal } from '../terminal';
import { serveScript } from './api';
import { REAL_HOSTS } from './hosts';

const { HOSTS_FOLDER = '', HOSTS_NODE = '' } = process.env;
/** A host takes keys that come faster for pasted text. */
const KEY_MS = 800;

test.for(REAL_HOSTS)(
  '$name shows the line through a turn, and takes the engine with it',
  { timeout: 180_000 },
  async (host) => {
    const box = sandbox();
    const notes = box.write('project/notes.txt', 'One more line of notes.\n'.repeat(400));
    execFileSync('git', ['init', '--quiet', '--initial-branch', 'trunk', box.project]);
    const api = await serveScript([
      host.read(notes),
      host.run('touch built && sleep 5'),
      { text: 'The build is ready.' },
    ]);
    for (const [path, content] of Object.entries(host.files({ api, project: box.project })))
      box.write(`home/${path}`, content);
    const command = (name: string) => box.run([name, '--host', host.name]);
    expect(await command('install')).toMatchObject({ code: 0 });

    const terminal = openTerminal([join(HOSTS_FOLDER, 'node_modules', host.bin)], {
      program: HOSTS_NODE,
      cwd: box.project,
      size: { cols: 100, rows: 32 },
      env: {
        HOME: box.home,
        PATH: `${dirname(HOSTS_NODE)}:/usr/bin:/bin`,
        LANG: 'C.UTF-8',
        COLORTERM: 'truecolor',
        SHELL: '/bin/bash',
        ...host.env(api),
      },
    });
    async function shows(expected: RegExp) {
      await terminal.sees(expected);
      console.log(terminal.rows().join('\n').trimEnd());
    }
    async function type(text: string) {
      terminal.press(text);
      await sleep(KEY_MS);
      terminal.press(KEYS.enter);
    }
    const windows = async () => JSON.parse((await box.run(['sessions', '--json'])).stdout);
    const isListed = (state: string) =>
      expect.poll(windows, PATIENT).toMatchObject([{ host: host.name, state }]);

    await shows(new RegExp(`${host.model}.* · project · trunk`));
    await terminal.sees(host.ready);
    await isListed('idle');
    await type('Read the notes, and build');
    await shows(host.permissionPrompt);
    await isListed(host.stateAtPrompt);
    await type('');
    await shows(/trunk.* left.*\n.* [12]\dk of /);
    await terminal.sees('The build is ready.');
    await shows(/trunk.* done.*\n.* [12]\dk of /);
    await isListed('done');

    terminal.resize(70, 32);
    await shows(/^.{0,55}✓ done.*\n.*\d+%/m);
    expect(await command('doctor')).toMatchObject({ code: 0 });

    await type(host.quit);
    await terminal.ended;
    await expect.poll(() => listEngines(box.state), PATIENT).toEqual([]);
    expect(await windows()).toEqual([]);
    expect((await command('uninstall')).stdout).toContain('Removed the status line');
  },
);

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/scratch';
import { account } from './account';

test("shows the email of the profile in use, and nothing else of the host's file", async () => {
  const home = scratch();
  const work = join(home, 'work');
  mkdirSync(work);
  const signIn = (folder, emailAddress) =>
    writeFileSync(join(folder, '.claude.json'), JSON.stringify({ oauthAccount: { emailAddress, id: 7 } }));
  signIn(home, 'ada@example.com');
  signIn(work, 'ada@example.org');
  expect((await draw(account(), { home })).data).toEqual({ email: 'ada@example.com' });
  expect((await draw(account(), { home, env: { CLAUDE_CONFIG_DIR: work } })).text).toBe('ada@example.org');
});

test('takes no room when nobody is signed in', async () => {
  expect((await draw(account())).status).toBe('empty');
});

import { execFileSync } from 'node:child_process';
import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DEFAULT_HOST } from '@statusline-kit/hosts';
import { expect, test, vi } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { settingsFiles } from '../../../hosts/src/claude/settings/places';
import { checkHostSettings } from './host-settings';

vi.mock('../../../hosts/src/claude/settings/places', { spy: true });
const real = await vi.importActual('../../../hosts/src/claude/settings/places');

const OURS = { statusLine: { type: 'command', command: 'npx statusline-kit', refreshInterval: 1 } };
const THEIRS = { statusLine: { type: 'command', command: 'theirs' } };

/** The broken findings in `repo/sub`, on a machine whose managed settings are in `managed/`. */
function brokenWith(files) {
  const root = realpathSync.native(scratch());
  mkdirSync(join(root, 'repo/sub'), { recursive: true });
  execFileSync('git', ['init', '--quiet', join(root, 'repo')]);
  for (const [name, values] of Object.entries({ 'home/.claude/settings.json': OURS, ...files })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), JSON.stringify(values));
  }
  vi.mocked(settingsFiles).mockImplementation((...args) =>
    real.settingsFiles(...args, join(root, 'managed')),
  );
  const env = { HOME: join(root, 'home'), USERPROFILE: join(root, 'home') };
  return checkHostSettings(DEFAULT_HOST, join(root, 'repo/sub'), env)
    .findings.filter(({ level }) => level === 'broken')
    .map(({ text }) => text.replaceAll('\\', '/').replace('~', 'home'));
}

test.each([
  'repo/sub/.claude/settings.json',
  'repo/sub/.claude/settings.local.json',
  'repo/.claude/settings.local.json',
  'managed/managed-settings.json',
  'managed/managed-settings.d/10-team.json',
  'home/.claude/remote-settings.json',
])('another statusLine or disableAllHooks in %s is named', (file) => {
  for (const values of [THEIRS, { disableAllHooks: true }]) {
    expect(brokenWith({ [file]: values })).toEqual([expect.stringContaining(file)]);
  }
});

test('every file that stands in the way is named', () => {
  const files = ['repo/sub/.claude/settings.json', 'managed/managed-settings.json'];
  expect(brokenWith(Object.fromEntries(files.map((file) => [file, THEIRS])))).toEqual(
    files.map((file) => expect.stringContaining(file)),
  );
});

test('what a stronger file undoes, or Claude Code does not read, is not', () => {
  expect(
    brokenWith({
      'repo/.claude/settings.json': THEIRS,
      'managed/managed-settings.json': { disableAllHooks: true, allowManagedHooksOnly: true },
      'managed/managed-settings.d/1.json': { disableAllHooks: false, ...OURS },
      'managed/managed-settings.d/2.json.off': THEIRS,
    }),
  ).toEqual([]);
});

test("a user's pipeline around our command counts as installed", () => {
  const statusLine = { ...OURS.statusLine, command: 'npx statusline-kit | cat' };
  expect(brokenWith({ 'home/.claude/settings.json': { statusLine } })).toEqual([]);
});

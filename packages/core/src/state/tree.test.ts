import fs, { existsSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { replaceFile } from './replace';
import { copyPath, movePath, removePath } from './tree';
import { writeAtomically } from './write';

const renameSync = vi.hoisted(() => vi.fn());
vi.mock('node:fs', async (original) => ({ ...(await original<object>()), renameSync }));

let at: (...names: string[]) => string;
beforeEach(() => {
  const root = mkdtempSync(join(tmpdir(), 'Zoë Müller-'));
  at = (...names) => join(root, ...names);
  renameSync.mockReset().mockImplementation(fs.renameSync);
  mkdirSync(at('폴더', 'inner'), { recursive: true });
  mkdirSync(at('outside'));
  writeFileSync(at('폴더', 'inner', 'é'), 'text');
  writeFileSync(at('outside', 'kept'), 'kept');
  symlinkSync(at('outside'), at('폴더', 'link'), 'junction');
  return () => removePath(root);
});

function holdFile(platform, times) {
  const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  onTestFinished(() => spy.mockRestore());
  for (let time = 0; time < times; time++)
    renameSync.mockImplementationOnce(() => {
      throw Object.assign(new Error('EPERM'), { code: 'EPERM' });
    });
}

test('a copy holds what the links point to, and makes its parents', () => {
  copyPath(at('폴더'), at('new', 'copy'));
  removePath(at('outside'));
  expect(readFileSync(at('new', 'copy', 'inner', 'é'), 'utf8')).toBe('text');
  expect(readFileSync(at('new', 'copy', 'link', 'kept'), 'utf8')).toBe('kept');
});

test('a removal does not follow links, and accepts a path that is gone', () => {
  removePath(at('폴더'));
  removePath(at('폴더'));
  expect(existsSync(at('폴더'))).toBe(false);
  expect(existsSync(at('outside', 'kept'))).toBe(true);
});

test.each(Object.entries({ writeAtomically, replaceFile }))(
  'on Windows, %s waits for a file that is held',
  (_, save) => {
    holdFile('win32', 5);
    save(at('outside', 'kept'), 'new');
    expect(readFileSync(at('outside', 'kept'), 'utf8')).toBe('new');
  },
);

test('elsewhere, a refusal is final', () => {
  holdFile('linux', 1);
  expect(() => movePath(at('outside'), at('moved'))).toThrow('EPERM');
});

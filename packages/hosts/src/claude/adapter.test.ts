import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { defineSegment } from '@statusline-kit/core';
import { openFiles } from '@statusline-kit/core/internal';
import { clock, modes } from '@statusline-kit/segment-basic';
import { draw } from 'statusline-kit/testing';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { settingsFiles } from './settings/places';

const setting = defineSegment({
  name: 'setting',
  load: ({ host }) => host.settings().theme,
  render: ({ data }) => data,
});

test("the main checkout's local settings win in a subfolder, and an organisation's over all", async () => {
  const home = scratch();
  const input = { workspace: { project_dir: join(home, 'repo', 'sub') } };
  for (const name of ['.git', 'sub']) mkdirSync(join(home, 'repo', name), { recursive: true });
  for (const name of [
    '.claude/settings.json',
    'repo/sub/.claude/settings.json',
    'repo/sub/.claude/settings.local.json',
    'repo/.claude/settings.local.json',
    '.claude/remote-settings.json',
  ]) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), JSON.stringify({ theme: name }));
    expect((await draw(setting(), { home, input })).text).toBe(name);
  }
});

describe('settings', () => {
  async function drawUnder(segment, files) {
    const home = scratch();
    for (const [name, settings] of Object.entries(files)) {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(join(home, name), JSON.stringify(settings));
    }
    const input = { workspace: { project_dir: join(home, 'repo') } };
    return (await draw(segment, { home, input, width: 40, now: new Date(2026, 0, 15, 19).getTime() })).text;
  }

  test("are merged key by key, so a project's status line has the user's padding", async () => {
    const width = defineSegment({ name: 'width', render: (view) => view.width });
    const files = {
      '.claude/settings.json': { statusLine: { command: 'a', padding: 6 } },
      'repo/.claude/settings.json': { statusLine: { command: 'b' } },
    };
    expect(await drawUnder(width(), files)).toBe('28');
  });

  test.each([
    [modes(), { voiceEnabled: true }, 'voice'],
    [modes(), { voiceEnabled: true, voice: { enabled: false } }, ''],
    [clock(), { timeFormat: '12-hour' }, '7:00 PM'],
    [clock({ hour12: false }), { timeFormat: '12-hour' }, '19:00'],
  ])('are read as the host reads them, case %#', async (segment, settings, text) => {
    expect(await drawUnder(segment, { '.claude/settings.json': settings })).toBe(text);
  });

  test("from an organisation's server take the place of the machine's, unless they say to merge", () => {
    const home = scratch();
    const remote = join(home, 'remote-settings.json');
    const managedWith = (sent) => {
      writeFileSync(remote, JSON.stringify(sent));
      return settingsFiles({ CLAUDE_CONFIG_DIR: home }, null, openFiles(), home).managed.length;
    };
    expect([{ theme: 'dark' }, { managedSourcesBehavior: 'merge' }, {}].map(managedWith)).toEqual([1, 2, 2]);
  });
});

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { defineSegment } from '../api/segment';
import { draw } from '../testing/draw';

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

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { copyPath } from '@statusline-kit/core/internal';
import { expect, test } from 'vitest';
import { configOf, machine } from '../fixtures/machine';
import { readGrants, trustFile } from './trust-list';

const RELEASE = fileURLToPath(new URL('../fixtures/release-0.1.0', import.meta.url));

/** The state that version 0.1.0 wrote for these files, with its paths moved to the scratch folder. */
function trustedByRelease() {
  const made = machine({
    'project/statusline.config.ts':
      "import { text } from 'statusline-kit';\nimport word from 'pkg';\nexport default { lines: [[text({ text: word })]] };\n",
    'project/node_modules/pkg/index.js': "module.exports = 'ours';\n",
    'other/statusline.config.json': '{ "lines": [{ "use": "command", "command": "echo other" }] }\n',
  });
  copyPath(RELEASE, made.state);
  const list = readFileSync(join(RELEASE, 'trust.json'), 'utf8').replace(
    /"\/tmp\/statusline-release\/(.*?)"/g,
    (_, name) => JSON.stringify(made.path(name)),
  );
  made.write({ 'home/.claude/statusline/trust.json': list });
  return { ...made, list };
}

test('what version 0.1.0 trusted still runs, and its list is not rewritten', async () => {
  const { resolve, path, state, list } = trustedByRelease();
  expect(await resolve()).toMatchObject({ segments: [{ given: { text: 'ours' } }], notices: [] });
  expect(await resolve({ projectDir: path('other') })).toMatchObject({ names: ['command'], notices: [] });
  expect(readFileSync(trustFile(state), 'utf8')).toBe(list);
});

test('the build that it trusted is drawn after an edit', async () => {
  const { resolve, path, write } = trustedByRelease();
  write({ 'other/statusline.config.json': { lines: [{ use: 'command', command: 'echo new' }] } });
  const { segments } = await resolve({ projectDir: path('other') });
  expect(segments).toMatchObject([{ given: { command: 'echo other' } }]);
});

test('trusting one more project keeps all of its entries', async () => {
  const { trust, write, state, list } = trustedByRelease();
  write({ 'third/statusline.config.ts': configOf('third') });
  await trust('third');
  expect(readGrants(state)).toMatchObject(JSON.parse(list).folders);
});

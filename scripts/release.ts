// Turns the pending changesets into one new version. Changesets knows only the workspaces, so the root package
// and the Claude Code plugin, which are made of them, are given their version here.
import { execSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

execSync('changeset version', { stdio: 'inherit' });
const { version }: { version: string } = JSON.parse(readFileSync('packages/cli/package.json', 'utf8'));
for (const file of ['package.json', '.claude-plugin/plugin.json']) {
  writeFileSync(file, readFileSync(file, 'utf8').replace(/"version": ".*"/, `"version": "${version}"`));
}
execSync('npm install --package-lock-only --ignore-scripts && npm run format', { stdio: 'inherit' });

// Turns the pending changesets into one new version. Changesets knows only the workspaces, so the root package,
// which bundles them, is given their version here.
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

function run(command: string): void {
  execSync(command, { stdio: 'inherit' });
}

run('changeset version');
const { version }: { version: string } = JSON.parse(readFileSync('packages/cli/package.json', 'utf8'));
run(`npm pkg set version=${version}`);
run('npm install --package-lock-only --ignore-scripts');

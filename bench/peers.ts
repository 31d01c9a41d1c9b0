import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Subject } from './measure';
import { ROOT, write } from './world';

const FOLDER = join(ROOT, 'node_modules', '.cache', 'statusline-peers');
const PACKAGES = ['ccstatusline@2.2.30', 'ccusage@20.0.24', '@cometix/ccline@1.1.2'];

export interface Peer {
  name: string;
  argv: Subject['argv'];
}

export function installPeers(): void {
  if (existsSync(join(FOLDER, 'node_modules'))) return;
  write(join(FOLDER, 'package.json'), '{ "private": true }');
  spawnSync('npm', ['install', '--ignore-scripts', ...PACKAGES], { cwd: FOLDER, stdio: 'ignore' });
}

/** ccusage's report by day, if it is here. It is given its own prices, so that it waits for no network. */
export function findDailyReport(): Peer | null {
  const ccusage = join(FOLDER, 'node_modules', '.bin', 'ccusage');
  return existsSync(ccusage) ? { name: 'ccusage daily', argv: [ccusage, 'daily', '--offline'] } : null;
}

/** The peers that are here, each with its default settings. oh-my-posh is taken from the PATH. */
export function findPeers(): Peer[] {
  const modules = join(FOLDER, 'node_modules');
  const ohMyPosh = spawnSync('sh', ['-c', 'command -v oh-my-posh'], { encoding: 'utf8' }).stdout.trim();
  const peers: Peer[] = [
    { name: 'ccstatusline', argv: [join(modules, '.bin', 'ccstatusline')] },
    { name: 'ccusage', argv: [join(modules, '.bin', 'ccusage'), 'statusline'] },
    {
      name: 'CCometixLine',
      argv: [join(modules, '@cometix', `ccline-${process.platform}-${process.arch}`, 'ccline')],
    },
    { name: 'oh-my-posh', argv: [ohMyPosh, 'claude'] },
  ];
  return peers.filter(({ argv }) => existsSync(argv[0]));
}

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dependencies } from '../../package.json';

interface Locked {
  version: string;
  license?: string;
  link?: boolean;
  dev?: boolean;
  optional?: boolean;
  devOptional?: boolean;
}

const RULE = `\n\n${'-'.repeat(80)}\n\n`;

function nameAt(folder: string): string {
  return folder.replace(/^.*node_modules\//, '');
}

/** What the workspaces need at run time is bundled, unless the root package has npm install it. */
function isBundled([folder, { link, dev, optional, devOptional }]: [string, Locked]): boolean {
  const isInstalled = nameAt(folder) in dependencies;
  return folder.includes('node_modules/') && !(link || dev || optional || devOptional || isInstalled);
}

function notice([folder, { version, license }]: [string, Locked]): string {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence file, so it cannot be bundled.`);
  return `${nameAt(folder)} ${version} (${license})\n\n${readFileSync(join(folder, file), 'utf8').trim()}`;
}

/** The licences of the packages whose code is in our bundles. */
export function thirdPartyNotices(): string {
  const lock: { packages: Record<string, Locked> } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const notices = Object.entries(lock.packages).filter(isBundled).map(notice);
  return `${['statusline-kit includes code from these packages.', ...notices].join(RULE)}\n`;
}

import { existsSync, readdirSync, readFileSync } from 'node:fs';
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

/** A package that names its licence but ships no text of it has the text in `licenses/`. */
function licenceFile(folder: string): string {
  const shipped = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const file = shipped ? join(folder, shipped) : `scripts/build/licenses/${nameAt(folder)}.txt`;
  if (!existsSync(file)) throw new Error(`${folder} has no licence file, so it cannot be bundled.`);
  return file;
}

function notice([folder, { version, license }]: [string, Locked]): string {
  return `${nameAt(folder)} ${version} (${license})\n\n${readFileSync(licenceFile(folder), 'utf8').trim()}`;
}

/** The licences of the packages whose code is in our bundles. */
export function thirdPartyNotices(): string {
  const lock: { packages: Record<string, Locked> } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const notices = Object.entries(lock.packages).filter(isBundled).map(notice);
  return `${['statusline-kit includes code from these packages.', ...notices].join(RULE)}\n`;
}

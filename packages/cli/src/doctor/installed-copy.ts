import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Env, messageOf, removePath, writeAtomically } from '@statusline-kit/core/internal';
import { recordFile } from '@statusline-kit/engine';
import { type KnownHost, stateDir } from '@statusline-kit/hosts';
import { version } from '../../../../package.json';
import { appDir, buildOf, isIntact, runningPackage, versionOf } from '../install/app';
import { forHost, invocation, runningInvocation } from '../install/invocation';
import { findOnPath } from '../install/path';
import { readRecord } from '../install/record';
import { shortPath } from '../output/report';
import type { Finding } from './finding';

function checkBuild(build: string, host: KnownHost, env: Env): Finding {
  const copy = appDir(stateDir(env), build);
  const place = shortPath(copy, env);
  const next = `Run: ${forHost(`${runningInvocation(env)} install`, host)}`;
  if (!isIntact(stateDir(env), build)) {
    const text = `The installed copy in ${place} is missing or damaged`;
    const elsewhere = 'Run install again from a clone, the plugin or the npm package';
    return { level: 'broken', text, next: runningPackage() === copy ? elsewhere : next };
  }
  if (versionOf(build) !== version) {
    return {
      level: 'broken',
      text: `Version ${versionOf(build)} is installed, and this is ${version}`,
      next,
    };
  }
  return build === buildOf(runningPackage())
    ? { level: 'ok', text: `Version ${version}, in ${place}` }
    : { level: 'warning', text: `Another build of version ${version} is installed, in ${place}`, next };
}

/** Whether the launcher finds another Node shows when the saved command is run. */
function checkNode(node: string, host: KnownHost, env: Env): Finding[] {
  if (process.platform === 'win32') {
    const next = 'Install Node 20 or later from nodejs.org';
    return findOnPath('node', env) ? [] : [{ level: 'broken', text: 'Node is not on PATH', next }];
  }
  const next = `Run: ${forHost(`${invocation(env)} install`, host)}`;
  return existsSync(node) ? [] : [{ level: 'warning', text: `Node is gone from ${node}`, next }];
}

function checkWritable(env: Env): Finding[] {
  const probe = join(stateDir(env), 'cache', 'statusline-kit-doctor');
  try {
    writeAtomically(probe, 'writable');
    removePath(probe);
    return [];
  } catch (error) {
    const text = `Cannot save anything, so refreshes are slow and history is lost: ${messageOf(error)}`;
    return [{ level: 'broken', text, next: `Make ${shortPath(stateDir(env), env)} writable, with room` }];
  }
}

/** The copy that `install` made, and what it needs in order to run. */
export function checkInstalledCopy(host: KnownHost, env: Env): Finding[] {
  const { record } = readRecord(recordFile(host, env));
  if (!record) return [];
  const kept: Finding[] = record.kept ? [{ level: 'ok', text: `Kept as a row: ${record.kept}` }] : [];
  return [
    checkBuild(record.build, host, env),
    ...checkNode(record.node, host, env),
    ...checkWritable(env),
    ...kept,
  ];
}

import { join } from 'node:path';
import { readGrants } from '@statusline-kit/config/manage';
import { type Env, messageOf, openFiles, segmentStore } from '@statusline-kit/core/internal';
import { recordFile } from '@statusline-kit/engine';
import { type KnownHost, stateDir } from '@statusline-kit/hosts';
import { checkLedger } from '@statusline-kit/segment-cost/commands';
import { countLostTurns, isNewerKey, isSoundEntry } from '@statusline-kit/segment-eta/commands';
import { historyDir, historyStore } from '../commands/eta/history';
import { forHost, invocation, runningInvocation } from '../install/invocation';
import { readRecord } from '../install/record';
import { counted, shortPath } from '../output/report';
import { storedFiles } from '../stored-files';
import type { Finding } from './finding';

const UPGRADE = "Upgrade, or run that version's doctor";

function warning(text: string, next: string, details: readonly string[] = []): Finding {
  return { level: 'warning', text, details, next };
}

const cannotBeRead = (key: string): string => `${key} cannot be read whole`;

function checkHistory(env: Env): Finding[] {
  const files = storedFiles(historyDir(env), isSoundEntry);
  const place = shortPath(historyDir(env), env);
  const newer = files.filter(({ key }) => isNewerKey(key));
  const damaged = files.filter(({ key, isDamaged }) => isDamaged && !isNewerKey(key));
  const lost = countLostTurns(historyStore(env));
  const details = [
    ...damaged.map(({ key }) => cannotBeRead(key)),
    ...(lost > 0 ? [`It has lost at least ${counted(lost, 'turn')}`] : []),
  ];
  return [
    ...(details.length > 0
      ? [warning(`The ETA history in ${place} is damaged`, `Run: ${invocation(env)} eta learn`, details)]
      : []),
    ...(newer.length > 0
      ? [warning(`Part of the ETA history in ${place} is from a newer version, and is not used`, UPGRADE)]
      : []),
  ];
}

function checkCostLedger(env: Env): Finding[] {
  const folder = join(stateDir(env), 'data', 'today');
  const place = shortPath(folder, env);
  const { damaged, newer } = checkLedger(segmentStore(stateDir(env), { name: 'today' }));
  const unreadable = storedFiles(folder).filter(({ key, isDamaged }) => isDamaged && !newer.includes(key));
  const keys = [...new Set([...damaged, ...unreadable.map(({ key }) => key)])];
  const next =
    'Nothing to do: "today" and "usage" make up what they can, and show ≥ where a figure may be too low';
  return [
    ...(keys.length > 0
      ? [warning(`The cost ledger in ${place} is damaged`, next, keys.map(cannotBeRead))]
      : []),
    ...(newer.length > 0 ? [warning(`The cost ledger in ${place} is from a newer version`, UPGRADE)] : []),
  ];
}

/** What any other segment keeps. Only the segment knows what its values should say. */
function checkStore(name: string, env: Env): Finding[] {
  const folder = join(stateDir(env), 'data', name);
  const damaged = storedFiles(folder).filter(({ isDamaged }) => isDamaged);
  if (damaged.length === 0) return [];
  return [
    warning(
      `What "${name}" keeps in ${shortPath(folder, env)} is damaged`,
      'Restore the files from a backup, or delete them',
      damaged.map(({ key }) => cannotBeRead(key)),
    ),
  ];
}

function checkTrustList(env: Env): Finding[] {
  try {
    readGrants(stateDir(env));
    return [];
  } catch (error) {
    return [warning("The trust list cannot be used, so no project's code is trusted", messageOf(error))];
  }
}

function checkInstallRecord(host: KnownHost, env: Env): Finding[] {
  const { state } = readRecord(recordFile(host, env));
  const file = shortPath(recordFile(host, env), env);
  if (state === 'damaged')
    return [warning(`${file} is damaged`, `Run: ${forHost(`${runningInvocation(env)} install`, host)}`)];
  return state === 'newer' ? [warning(`${file} is from a newer version`, UPGRADE)] : [];
}

/** What cannot be rebuilt like a cache. A refresh passes over damage here without a word. */
export function checkStoredData(host: KnownHost, env: Env): Finding[] {
  const stores = openFiles().list(join(stateDir(env), 'data'));
  const findings = [
    ...checkHistory(env),
    ...checkCostLedger(env),
    ...stores.filter((name) => name !== 'eta' && name !== 'today').flatMap((name) => checkStore(name, env)),
    ...checkTrustList(env),
    ...checkInstallRecord(host, env),
  ];
  return findings.length > 0 ? findings : [{ level: 'ok', text: 'All of it can be read' }];
}

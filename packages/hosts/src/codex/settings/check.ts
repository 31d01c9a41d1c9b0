import { join } from 'node:path';
import { type Fields, fieldAt, type Input } from '@statusline-kit/core';
import { openFiles } from '@statusline-kit/core/internal';
import type { Examining, Finding } from '../../host';
import { configFile, PROVIDER } from '../names';
import { statusOf } from '../snapshot';
import { headField, latestLogs } from '../transcript/files';
import { isOurProvider, PATHS } from './syntax';
import { type Path, valuesOf } from './toml';

/** The version of Codex that the line was run in. */
export const TESTED_VERSION = '0.177.4';

const UPGRADE = 'Upgrade statusline-kit, then install it again';

/** Nothing for a file that cannot be read. `doctor` reports the user's, and Codex itself any other. */
function settingIn(file: string): (path: Path) => unknown {
  let values: Fields = {};
  try {
    values = valuesOf(openFiles().read(file) ?? '');
  } catch {}
  return (path) => fieldAt(values, path.join('.'));
}

function checkSettings({ projectDir, env, shown, reinstall }: Examining): Finding[] {
  const [userFile, projectFile] = [configFile(env), join(projectDir, '.codex', 'config.toml')];
  const [user, project] = [settingIn(userFile), settingIn(projectFile)];
  if (user(PATHS.server) === null) return [];
  const [own, local] = [shown(userFile), shown(projectFile)];
  const isProject = projectFile !== userFile;
  const feature = PATHS.feature.join('.');
  const faults: [isThere: boolean, text: string, next?: string][] = [
    [user(PATHS.feature) !== true, `${feature} is not on in ${own}`],
    [!isOurProvider(user(PATHS.provider)), `${own} has another status line selected`],
    [user([...PATHS.server, 'enabled']) === false, `The ${PROVIDER.server} server is turned off in ${own}`],
    [isProject && project(PATHS.feature) === false, `${local} turns ${feature} off`, 'Remove it there'],
    [
      isProject && project(PATHS.server) !== null,
      `${local} sets ${PATHS.server.join('.')}, and Codex draws no line from a project's server`,
      'Remove it there',
    ],
  ];
  return faults.flatMap(([isThere, text, next = reinstall]) =>
    isThere ? { level: 'broken', text, next } : [],
  );
}

/** The log tells the version even of a Codex that no longer asks us for a line. */
function checkVersion({ env, lastInput }: Examining): Finding[] {
  const log = latestLogs(env).find((each) => headField(each, 'originator') === 'codex-tui');
  const version = [log && headField(log, 'cli_version'), lastInput?.version].find(
    (each) => each && each !== TESTED_VERSION,
  );
  if (!version) return [];
  const text = `Codex ${version} has run here. Its status line is experimental, and ours was tried in ${TESTED_VERSION}`;
  return [{ level: 'warning', text, next: `If the line is missing or wrong: ${UPGRADE.toLowerCase()}` }];
}

function checkSnapshot(input: Input): Finding[] {
  const { context_window_size: size, total_input_tokens: used } = input.context_window;
  const parts = {
    'the version': input.version,
    'the model': input.model.display_name,
    'the folder': input.cwd,
    'the state': input.agent.state === 'starting' || statusOf(input),
    // There is none before the first reply.
    'the context': (used ?? input.prompt_cache.hit_ratio) === null || (used && size),
  };
  const missing = Object.entries(parts).flatMap(([name, value]) => (value ? [] : name));
  if (missing.length === 0) return [];
  return [
    { level: 'broken', text: `What Codex sends has changed: it lacks ${missing.join(', ')}`, next: UPGRADE },
  ];
}

export function check(examining: Examining): Finding[] {
  const { lastInput } = examining;
  return [
    ...checkSettings(examining),
    ...checkVersion(examining),
    ...(lastInput ? checkSnapshot(lastInput) : []),
  ];
}

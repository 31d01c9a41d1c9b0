import type { ResolvedConfig } from '@statusline-kit/config';
import {
  configsHiddenBy,
  folderOf,
  homeConfig,
  isHomeConfig,
  nearestConfig,
} from '@statusline-kit/config/manage';
import { type Env, homeDir, openFiles } from '@statusline-kit/core/internal';
import { invocation } from '../install/invocation';
import { typedPath } from '../install/shell';
import { shortPath } from '../output/report';
import { typesReference } from '../packages/editor-types';
import type { Finding } from './finding';

/** For a config that `init` did not write. */
function typesHint(file: string, env: Env): string[] {
  const reference = typesReference(file, env);
  if (!/\.m?ts$/.test(file) || openFiles().read(file)?.includes(reference)) return [];
  return [`For editor types, begin it with: ${reference}`];
}

/** The project's config and the home one, whether or not they load. */
function configsFound(projectDir: string, env: Env): string[] {
  const nearest = nearestConfig(projectDir);
  const found = [nearest && !isHomeConfig(nearest, env) ? nearest : null, homeConfig(env)];
  return found.filter((file) => file !== null);
}

function checkHidden(winner: string, env: Env): Finding[] {
  return configsHiddenBy(winner, env).map((file) => ({
    level: 'warning',
    text: `${shortPath(file, env)} is not used: ${shortPath(winner, env)} wins over it`,
    next: 'If that is not what you want, remove or rename the winner',
  }));
}

/** Which config is in force and why, what waits for trust, and every problem in them. */
export function checkConfigInForce(
  { origin, problems, untrusted }: ResolvedConfig,
  projectDir: string,
  env: Env,
): Finding[] {
  const command = invocation(env);
  const findings: Finding[] = [
    origin.file === null
      ? { level: 'ok', text: `Using ${origin.reason}`, details: [`To write your own, run: ${command} init`] }
      : {
          level: 'ok',
          text: `Using ${shortPath(origin.file, env)}: ${origin.reason}`,
          details: typesHint(origin.file, env),
        },
  ];
  for (const winner of configsFound(projectDir, env)) findings.push(...checkHidden(winner, env));
  if (untrusted === null) {
    findings.push({ level: 'ok', text: 'No config here waits for trust' });
  } else {
    const folder = typedPath(folderOf(untrusted), homeDir(env), process.platform);
    findings.push({
      level: 'warning',
      text: `${shortPath(untrusted, env)} is not trusted as it now stands, so it does not run`,
      next: `Read it, then run: ${command} trust ${folder}`,
    });
  }
  const next = `Correct it, and see the result with: ${command} preview --watch`;
  return [...findings, ...problems.map((text): Finding => ({ level: 'broken', text, next }))];
}

import { dirname } from 'node:path';
import type { ResolvedConfig } from '@statusline-kit/config';
import { type Env, homeDir, openFiles } from '@statusline-kit/core/state';
import { invocation } from '../install/invocation';
import { typedPath } from '../install/shell';
import { shortPath } from '../output/report';
import { typesReference } from '../packages/editor-types';
import type { Finding } from './finding';

/** For a home config that `init` did not write. */
function typesHint(file: string, env: Env): string[] {
  if (dirname(file) !== homeDir(env) || !/\.m?ts$/.test(file)) return [];
  const reference = typesReference(env);
  return openFiles().read(file)?.includes(reference) ? [] : [`For editor types, begin it with: ${reference}`];
}

/** Which config is in force and why, what waits for trust, and every problem in them. */
export function checkConfigInForce({ origin, problems, untrusted }: ResolvedConfig, env: Env): Finding[] {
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
  if (untrusted === null) {
    findings.push({ level: 'ok', text: 'No config here waits for trust' });
  } else {
    const folder = typedPath(dirname(untrusted), homeDir(env), process.platform);
    findings.push({
      level: 'warning',
      text: `${shortPath(untrusted, env)} is not trusted as it now stands, so it does not run`,
      next: `Read it, then run: ${command} trust ${folder}`,
    });
  }
  const next = `Correct it, and see the result with: ${command} preview --watch`;
  return [...findings, ...problems.map((text): Finding => ({ level: 'broken', text, next }))];
}

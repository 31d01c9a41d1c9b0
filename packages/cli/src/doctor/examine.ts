import { placeholdersIn } from '@statusline-kit/config';
import { resolveConfig } from '@statusline-kit/config/manage';
import { DEFAULT_BUDGET_MS, type Env, openFiles, readErrors } from '@statusline-kit/core/internal';
import { DEFAULT_HOST, type KnownHost, stateDir } from '@statusline-kit/hosts';
import { checkConfigInForce } from './config';
import { checkEngines } from './engines';
import type { Finding, Section } from './finding';
import { checkHostSettings } from './host-settings';
import { checkInstalledCopy } from './installed-copy';
import { checkNotifier, testNotifier } from './notifier';
import { checkEarlierErrors, checkSegments } from './segments';
import { checkStoredData } from './stored-data';
import { checkTranscriptShapes } from './transcript-shapes';
import { runTrial } from './trial';

/** Looks at everything that decides what a host shows in `projectDir`. */
export async function examine(
  projectDir: string,
  env: Env,
  { host, notify }: { host: KnownHost; notify?: boolean },
): Promise<Section[]> {
  const settings = checkHostSettings(host, projectDir, env);
  const { findings, frames } = await runTrial(host, settings.command, projectDir, {
    ...env,
    ...settings.env,
  });
  const resolved = await resolveConfig({ projectDir, explicitFile: null, env, files: openFiles() });
  const errors = readErrors(stateDir(env));
  const placeholders = placeholdersIn(resolved.config);
  const isNews = (_: Finding, index: number): boolean =>
    !placeholders.has(frames?.settled.segments[index]?.name ?? '');
  return [
    { title: host.title, findings: settings.findings },
    { title: 'Installed command', findings: [...checkInstalledCopy(host, env), ...findings] },
    { title: 'Config', findings: checkConfigInForce(resolved, projectDir, env) },
    {
      title: `Segments, against a budget of ${resolved.config.budgetMs ?? DEFAULT_BUDGET_MS} ms`,
      findings: frames ? checkSegments(frames, errors, env).filter(isNews) : [],
    },
    {
      title: 'Notifications',
      findings: notify
        ? [await testNotifier(resolved.config, host, projectDir, env)]
        : checkNotifier(resolved.config, env),
    },
    { title: 'Transcripts', findings: host === DEFAULT_HOST ? checkTranscriptShapes(env) : [] },
    { title: 'Stored data', findings: checkStoredData(host, env) },
    { title: 'Engines', findings: await checkEngines(errors, env) },
    { title: 'Earlier errors', findings: checkEarlierErrors(frames, errors, env) },
  ];
}

import { type Env, openFiles, type RecordedError, readErrors, stateDir } from '@statusline-kit/core/engine';
import { resolveConfig } from '../config/resolve';
import { invocation } from '../install/invocation';
import { checkConfigInForce } from './config';
import type { Finding, Section } from './finding';
import { checkHostSettings } from './host-settings';
import { checkInstalledCopy } from './installed-copy';
import { checkSegments } from './segments';
import { sourceLines } from './source-lines';
import { runTrial } from './trial';

const DEFAULT_BUDGET_MS = 200;
const MINUTE_MS = 60_000;
const RECENT_MS = 24 * 60 * MINUTE_MS;

function ago(ms: number): string {
  const minutes = Math.floor(ms / MINUTE_MS);
  if (minutes < 1) return 'just now';
  return minutes < 60 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} h ago`;
}

function describeEarlier({ name, at, message, stack }: RecordedError, env: Env): Finding {
  return {
    level: 'warning',
    text: `${name}, ${ago(Date.now() - at)}: ${message}`,
    details: sourceLines(stack, env),
    next: `Unless that is mended, try it mid-turn with: ${invocation(env)} preview`,
  };
}

/** Looks at everything that decides what Claude Code shows in `projectDir`. */
export async function examine(projectDir: string, env: Env): Promise<Section[]> {
  const settings = checkHostSettings(projectDir, env);
  const trial = await runTrial(settings.command, projectDir, { ...env, ...settings.env });
  const resolved = await resolveConfig({ projectDir, explicitFile: null, env, files: openFiles() });

  const errors = readErrors(stateDir(env));
  const explain = (name: string, message: string): string[] =>
    sourceLines(errors.find((error) => error.name === name && error.message === message)?.stack ?? null, env);
  const isFailingNow = ({ name, message }: RecordedError): boolean =>
    trial.frames?.settled.segments.some((segment) => segment.name === name && segment.error === message) ??
    false;
  const earlier = errors.filter((error) => Date.now() - error.at < RECENT_MS && !isFailingNow(error));

  return [
    { title: 'Claude Code', findings: settings.findings },
    { title: 'Installed command', findings: [...checkInstalledCopy(env), ...trial.findings] },
    { title: 'Config', findings: checkConfigInForce(resolved, env) },
    {
      title: `Segments, against a budget of ${resolved.config.budgetMs ?? DEFAULT_BUDGET_MS} ms`,
      findings: trial.frames ? checkSegments(trial.frames, invocation(env), explain) : [],
    },
    { title: 'Earlier errors', findings: earlier.map((error) => describeEarlier(error, env)) },
  ];
}

import { isFields } from '@statusline-kit/core';
import { type Env, messageOf } from '@statusline-kit/core/internal';
import { latestInput } from '@statusline-kit/engine';
import { flagsOf, type KnownHost, readSettings, stateDir } from '@statusline-kit/hosts';
import { forHost, invocation } from '../install/invocation';
import { isOurCommand, runsOurCommand } from '../install/ours';
import { shortPath } from '../output/report';
import type { Finding } from './finding';

export interface HostSettings {
  findings: Finding[];
  /** The user's own saved command, if it is ours. A project's is never run. */
  command: string | null;
  /** What the user's settings add to that command's environment. */
  env: Env;
}

function showsOurs(command: string | null, env: Env): boolean {
  return command !== null && (isOurCommand(command, env) || runsOurCommand(command, env));
}

function checkCommand(command: string | null, host: KnownHost, next: string, env: Env): Finding {
  const file = shortPath(host.setup.settingsFile(env), env);
  if (command === null)
    return { level: 'broken', text: `Not installed: ${file} has no status line command`, next };
  if (!showsOurs(command, env)) {
    const text = `Not installed: the status line in ${file} is another program`;
    return {
      level: 'broken',
      text,
      details: [command],
      next: host.serve ? next : `${next} (with --keep to show both)`,
    };
  }
  const flags = flagsOf(host).join(' ');
  return isOurCommand(command, env) && !command.replace('--host=', '--host ').includes(flags)
    ? { level: 'broken', text: `The command in ${file} lacks ${flags}`, next }
    : { level: 'ok', text: `${file} runs statusline-kit` };
}

function envOf(table: unknown): Env {
  const entries = isFields(table) ? Object.entries(table) : [];
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

function checkOwnFile(host: KnownHost, next: string, env: Env): HostSettings {
  const { settingsFile, syntax, addedEnv } = host.setup;
  try {
    const { text, statusLine } = readSettings(settingsFile(env), syntax);
    const command = syntax.commandOf(statusLine);
    return {
      findings: [checkCommand(command, host, next, env)],
      command: isOurCommand(command, env) ? command : null,
      env: envOf(addedEnv?.(text)),
    };
  } catch (error) {
    const text = `Cannot read ${shortPath(settingsFile(env), env)}: ${messageOf(error instanceof Error ? error.cause : error)}`;
    return { findings: [{ level: 'broken', text, next: 'Correct that file' }], command: null, env: {} };
  }
}

/** What in a host's settings would blank the line in `projectDir`, or leave it old. */
export function checkHostSettings(host: KnownHost, projectDir: string, env: Env): HostSettings {
  const reinstall = `Run: ${forHost(`${invocation(env)} install`, host)}`;
  const own = checkOwnFile(host, reinstall, env);
  const sent = latestInput(stateDir(env), host);
  const others = host.setup.check({
    projectDir,
    env,
    lastInput: sent && host.adapter.parseInput(JSON.stringify(sent)).input,
    showsOurs: (command) => showsOurs(command, env),
    shown: (path) => shortPath(path, env),
    reinstall,
  });
  return { ...own, findings: [...own.findings, ...others] };
}

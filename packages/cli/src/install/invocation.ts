import { realpathSync } from 'node:fs';
import { invocationFile, type SavedInvocation, savedInvocation } from '@statusline-kit/config/manage';
import { type Env, homeDir, openFiles, writeAtomically } from '@statusline-kit/core/internal';
import { flagsOf, type KnownHost, stateDir } from '@statusline-kit/hosts';
import { binOf, runningPackage } from './app';
import { entriesOf, isEntry } from './entries';
import { isOurLink } from './link';
import { isBin } from './ours';
import { findOnPath } from './path';
import { typedPath } from './shell';

function nodeCommand(script: string, env: Env): string {
  return `node ${typedPath(script, homeDir(env), process.platform)}`;
}

function waysToRun(env: Env): SavedInvocation {
  const { script } = entriesOf(stateDir(env));
  const found = findOnPath('statusline', env);
  return {
    inFull: nodeCommand(isEntry(script) ? script : binOf(runningPackage()), env),
    onPath: found !== null && (isBin(found) || isOurLink(found, env)) ? found : null,
  };
}

/** What the user types to run this command, for messages. From a clone, a plugin or npx it is not `statusline`. */
export function invocation(env: Env): string {
  const { inFull, onPath } = waysToRun(env);
  return onPath === null ? inFull : 'statusline';
}

/** A command with the flag that chooses a host. */
export function forHost(command: string, host: KnownHost): string {
  return [command, ...flagsOf(host)].join(' ');
}

/** The same as `invocation` for this very copy, for messages about installing it. */
export function runningInvocation(env: Env): string {
  const bin = binOf(runningPackage());
  const onPath = findOnPath('statusline', env);
  return onPath && realpathSync(onPath) === bin ? 'statusline' : nodeCommand(bin, env);
}

/** Tells the hints in a frame what to call this command. An upgrade with another `PATH` keeps the link on record. */
export function saveInvocation(env: Env): void {
  const state = stateDir(env);
  const { inFull, onPath } = waysToRun(env);
  const earlier = savedInvocation(state, openFiles())?.onPath;
  const saved: SavedInvocation = {
    inFull,
    onPath: onPath ?? (earlier && isOurLink(earlier, env) ? earlier : null),
  };
  writeAtomically(invocationFile(state), `${JSON.stringify(saved, null, 2)}\n`);
}

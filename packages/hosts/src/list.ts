import { relative } from 'node:path';
import { type Env, fingerprint, homeDir } from '@statusline-kit/core/internal';
import { claudeCode } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import type { KnownHost } from './host';
import { qwenCode } from './qwen';

export const DEFAULT_HOST = claudeCode;

export const HOSTS: readonly KnownHost[] = [claudeCode, copilot, codex, qwenCode];

export function hostNamed(name: string = DEFAULT_HOST.name): KnownHost | undefined {
  return HOSTS.find((host) => host.name === name.toLowerCase());
}

/** All hosts share one state folder. This is what one of them calls something that each has. */
export function nameFor(host: KnownHost, name: string): string {
  return host === DEFAULT_HOST ? name : `${name}-${host.name}`;
}

/** The same for something that each of a host's folders has. */
export function nameInHome(host: KnownHost, name: string, env: Env): string {
  const home = host.homeOf?.(env);
  return nameFor(host, name) + (home ? `.${fingerprint(relative(homeDir(env), home)).slice(0, 8)}` : '');
}

/** The arguments that choose it. */
export function flagsOf(host: KnownHost): string[] {
  return host === DEFAULT_HOST ? [] : ['--host', host.name];
}

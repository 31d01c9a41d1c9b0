import type { Context } from '@statusline-kit/core';
import { defaultThreshold, withOverride } from '../portable/threshold';

/** What the user's settings and environment say about auto-compaction. */
export interface Policy {
  isEnabled: boolean;
  /** The window that the user chose, within the model's limit. */
  window: number | null;
  maxOutputTokens: number | null;
  percentOverride: string | undefined;
}

/** The host raises a smaller chosen window to this. */
const MIN_WINDOW = 100_000;

function positive(value: unknown): number | null {
  const number = typeof value === 'string' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) && number >= 1 ? Math.floor(number) : null;
}

function isOn(variable: string | undefined): boolean {
  return /^(1|true|yes|on)$/i.test(variable?.trim() ?? '');
}

/** Whether `.claude.json` turns auto-compaction off. The file can be megabytes, so it is searched, not parsed. */
export function isOffGlobally({ env, files, host }: Context): boolean {
  const file = env.CLAUDE_CONFIG_DIR ? `${host.configDir}/.claude.json` : `${host.configDir}.json`;
  return /"autoCompactEnabled"\s*:\s*false/.test(files.read(file) ?? '');
}

export function readPolicy({ env, host, input }: Context, isOffByDefault: boolean): Policy {
  const { autoCompactEnabled, autoCompactWindow } = host.settings();
  const isWanted = typeof autoCompactEnabled === 'boolean' ? autoCompactEnabled : !isOffByDefault;
  const chosen = positive(env.CLAUDE_CODE_AUTO_COMPACT_WINDOW) ?? positive(autoCompactWindow);
  return {
    isEnabled: isWanted && !isOn(env.DISABLE_AUTO_COMPACT) && !isOn(env.DISABLE_COMPACT),
    window:
      chosen && Math.min(Math.max(chosen, MIN_WINDOW), input.context_window.context_window_size ?? Infinity),
    maxOutputTokens: positive(env.CLAUDE_CODE_MAX_OUTPUT_TOKENS),
    percentOverride: env.CLAUDE_AUTOCOMPACT_PCT_OVERRIDE,
  };
}

/** Where the host compacts this window. `null` if it does not, or if the window is smaller than its reserves. */
export function compactionPoint(window: number, policy: Policy): number | null {
  const threshold = defaultThreshold(window, policy.maxOutputTokens);
  return policy.isEnabled && threshold > 0 ? withOverride(threshold, policy.percentOverride) : null;
}

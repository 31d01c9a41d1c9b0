import { type Context, type Fields, isFields } from '@statusline-kit/core';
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

/** As the host reads its variable: `500k`, `0.5M`, `250,000` and `150_000`, or else the digits that it starts with. */
function windowIn(variable = ''): number | null {
  const text = variable.trim().replace(/[,_]/g, '');
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([km])$/i.exec(text) ?? [];
  return positive(amount ? Number(amount) * (/k/i.test(unit) ? 1e3 : 1e6) : Number.parseInt(text, 10));
}

/** `/autocompact` saves a window for one model, which stands for its dated, `[1m]` and cloud spellings too. */
function windowSetFor(model: string | null, { modelSettings, autoCompactWindow }: Fields): number | null {
  const isOfModel = (name: string): boolean =>
    model?.includes(name) === true &&
    /^($|\[|@|-v\d|-\d{8})/.test(model.slice(model.indexOf(name) + name.length));
  const [, own] =
    Object.entries(isFields(modelSettings) ? modelSettings : {}).find(([name]) => isOfModel(name)) ?? [];
  return positive((isFields(own) ? own.autoCompactWindow : null) ?? autoCompactWindow);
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
  const settings = host.settings();
  const { autoCompactEnabled } = settings;
  const isWanted = typeof autoCompactEnabled === 'boolean' ? autoCompactEnabled : !isOffByDefault;
  const chosen = windowIn(env.CLAUDE_CODE_AUTO_COMPACT_WINDOW) ?? windowSetFor(input.model.id, settings);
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

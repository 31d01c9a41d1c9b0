import { type Compaction, type Fields, type Input, isFields } from '@statusline-kit/core';
import type { HostSources } from '@statusline-kit/core/internal';
import { globalConfigOf } from './global-config';
import { defaultThreshold, withOverride } from './threshold';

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

/** Up to 2.1.287, the percentage on stdin is of the model's limit. */
function isPercentOfLimit({ version }: Input): boolean {
  const [major = Infinity, minor = 0, patch = 0] = version?.split('.').map(Number) ?? [];
  return major * 1e8 + minor * 1e4 + patch <= 2_0001_0287;
}

export function compactionOf(sources: HostSources, settings: Fields): Compaction {
  const { env, input } = sources;
  const { autoCompactEnabled } = settings;
  const isWanted =
    typeof autoCompactEnabled === 'boolean' ? autoCompactEnabled : globalConfigOf(sources).autoCompacts;
  const isEnabled = isWanted && !isOn(env.DISABLE_AUTO_COMPACT) && !isOn(env.DISABLE_COMPACT);
  const chosen = windowIn(env.CLAUDE_CODE_AUTO_COMPACT_WINDOW) ?? windowSetFor(input.model.id, settings);
  const percentOverride = env.CLAUDE_AUTOCOMPACT_PCT_OVERRIDE;
  return {
    isEnabled,
    window:
      chosen && Math.min(Math.max(chosen, MIN_WINDOW), input.context_window.context_window_size ?? Infinity),
    percentOverride,
    isPercentOfLimit: isPercentOfLimit(input),
    pointOf(window) {
      const threshold = defaultThreshold(window, positive(env.CLAUDE_CODE_MAX_OUTPUT_TOKENS));
      // A window can be smaller than the host's reserves.
      return isEnabled && threshold > 0 ? withOverride(threshold, percentOverride) : null;
    },
  };
}

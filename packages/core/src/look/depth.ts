import type { Config } from '../api/config';
import type { Env } from '../api/context';

export type Depth = Exclude<NonNullable<Config['colors']>, 'auto'>;

/** Our output is a pipe, so only the environment can say what the terminal behind the host shows. */
export function depthOf(setting: Config['colors'], env: Env, keepsTruecolor: boolean): Depth {
  if (env.NO_COLOR) return 'none';
  if (setting && setting !== 'auto') return setting;
  const term = env.TERM ?? '';
  if (term === 'dumb') return 'none';
  const isTruecolor =
    env.COLORTERM === 'truecolor' ||
    env.COLORTERM === '24bit' ||
    env.WT_SESSION ||
    /direct|kitty|ghostty|wezterm|alacritty/.test(term);
  if (isTruecolor) return keepsTruecolor ? 'truecolor' : '256';
  return /^(?:linux|ansi|vt\d+|xterm|screen|rxvt|.*-(?:16)?color)$/.test(term) ? '16' : '256';
}

import { PRESET_SUMMARIES, presets } from '@statusline-kit/config/kit';
import type { Config, ThemeName } from '@statusline-kit/core';

export interface Choices {
  preset: keyof typeof presets;
  theme: ThemeName;
  style: NonNullable<Config['style']>;
  glyphs: NonNullable<Config['glyphs']>;
}

export const DEFAULT_CHOICES: Choices = {
  preset: 'standard',
  theme: 'default',
  style: 'plain',
  glyphs: 'unicode',
};

/** Each question, with a hint for each of its answers. Glyphs come before style, whose shapes depend on them. */
export const QUESTIONS: { [Key in keyof Choices]: { message: string; hints: Record<Choices[Key], string> } } =
  {
    preset: {
      message: 'What should it show?',
      hints: PRESET_SUMMARIES,
    },
    theme: {
      message: 'Which colours?',
      hints: {
        default: 'for dark and light terminals',
        catppuccin: 'Mocha',
        nord: '',
        'tokyo-night': '',
        'nord-aurora': '',
        gruvbox: '',
        dracula: '',
        monokai: '',
        'one-dark': '',
        solarized: '',
        minimal: 'greys',
        light: 'for light terminals',
        colorblind: 'never red against green',
      },
    },
    glyphs: {
      message: 'Which characters does your font have?',
      hints: {
        unicode: 'any font',
        nerd: 'needs a Nerd Font; boxes below mean you have none',
        ascii: 'nothing but ASCII',
      },
    },
    style: {
      message: 'Which style?',
      hints: { plain: 'coloured text', powerline: 'joined blocks', capsule: 'separate pills' },
    },
  };

export function configOf({ preset, ...look }: Choices): Config {
  return { ...presets[preset], ...look };
}

import { type Content, defineSegment } from '@statusline-kit/core';

export type TextOptions = {
  text: string;
  link: string;
};

const defaults: TextOptions = { text: '', link: '' };

/** Fixed text. Colour it with the common `display.style`. */
export const text = defineSegment({
  name: 'text',
  description: 'Fixed text, a symbol or a link',
  keywords: ['label', 'custom', 'emoji', 'symbol', 'link'],
  defaults,
  schema: {
    text: { description: 'The text to show.' },
    link: { description: 'An address that a click on the text opens.' },
  },
  priority: 30,
  pure: true,
  render: ({ options }): Content =>
    options.link ? { text: options.text, link: options.link } : options.text,
});

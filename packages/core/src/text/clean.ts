// biome-ignore-all lint/suspicious/noControlCharactersInRegex: finding them is this file's job

import { parse } from '@ansi-tools/parser';

const MAX_LINK_LENGTH = 2048;

const SUSPECT = /[^ -~\u00a0-\u061b\u2010-\u2027\u2030-\u205e\u2070-\ud7ff\ue000-\ufdff]/;
const BREAKS = /[\t-\r\x85\u2028\u2029]+/g;
const CONTROLS_AND_BIDI = /[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g;
const LONE_SURROGATE = /[\ud800-\udfff]/gu;

export function stripEscapes(text: string): string {
  // A title or a link that is never closed ends with its line.
  const plain = (line: string): string =>
    parse(line)
      .flatMap(({ type, raw }) => (type === 'TEXT' ? raw : []))
      .join('');
  return text.split('\n').map(plain).join('\n');
}

/** Text that a terminal can only print, on one row and in the order given. */
export function cleanText(text: string): string {
  if (!SUSPECT.test(text)) return text;
  return stripEscapes(text)
    .replace(BREAKS, ' ')
    .replace(CONTROLS_AND_BIDI, '')
    .replace(LONE_SURROGATE, '\ufffd');
}

/** The characters of a text that a terminal would act on, or that would break its row. */
export function controlsIn(text: string): string[] {
  return [...(text.match(CONTROLS_AND_BIDI) ?? []), ...(text.match(/[\u2028\u2029]/g) ?? [])];
}

/** An address as the printable ASCII that a link's escape may hold, or `null` if it is not one to open. */
export function cleanLink(link: string): string | null {
  if (link.length > MAX_LINK_LENGTH || !/^(?:https?:\/\/[^/ ]|file:\/)/i.test(link)) return null;
  return cleanText(link) === link ? link.replace(/[^!-~]+/g, encodeURIComponent) : null;
}

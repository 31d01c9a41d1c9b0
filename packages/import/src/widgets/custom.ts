import { stripVTControlCharacters } from 'node:util';
import type { Entry } from '../entry';
import type { Kinds, Source } from './kind';

function fixed(written: string | undefined, { note }: Source): Entry | string {
  const text = stripVTControlCharacters(written ?? '');
  if (text !== (written ?? '')) note('The escape codes in its text are left out.');
  return text ? { use: 'text', text } : 'It has no text, so ccstatusline shows nothing for it either.';
}

function command({ commandPath, maxWidth, settings, note }: Source): Entry | string {
  if (!commandPath?.trim()) return 'It has no command, so ccstatusline shows nothing for it either.';
  if (commandPath.includes('terminal_width')) note('Its input has no terminal_width. Read $COLUMNS.');
  const seconds = settings.customCommandCacheTtlSeconds;
  return { use: 'command', command: commandPath, ttlMs: seconds && seconds * 1000, display: { maxWidth } };
}

function link({ metadata, label }: Source): Entry {
  const url = metadata.url?.trim() ?? '';
  return {
    use: 'text',
    text: metadata.text?.trim() || url || 'no url',
    link: /^https?:/i.test(url) ? url : undefined,
    display: { icon: label('🔗') },
  };
}

export const CUSTOM: Kinds = {
  'custom-text': { color: 'white', carry: (source) => fixed(source.customText, source) },
  'custom-symbol': { color: 'white', carry: (source) => fixed(source.customSymbol, source) },
  'custom-command': { color: 'white', carry: command },
  link: { color: 'cyan', carry: link },
  'flex-separator': { carry: () => ({ use: 'spacer' }) },
};

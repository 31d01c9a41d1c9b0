import type { Entry } from '../entry';
import { type Kind, type Kinds, onOff, type Source } from './kind';

function directory({ metadata, has, label, character }: Source): Entry {
  const depth = Number.parseInt(metadata.segments ?? '', 10);
  const path = has('fishStyle') ? 'fish' : has('abbreviateHome') ? 'full' : 'absolute';
  // A label comes before an icon, so where there are both the symbol joins the label.
  const words = label(character ? `${character} cwd:` : 'cwd:');
  return {
    use: 'directory',
    path,
    depth: depth > 0 && path !== 'fish' ? depth : undefined,
    display: { label: words, icon: words ? undefined : character || undefined },
  };
}

function vim({ metadata, has }: Source): Entry {
  const icon = has('nerdFont') ? '\ue62b' : 'v';
  const formats = new Map([
    ['icon-letter', `${icon} {initials}`],
    ['icon', icon],
    ['letter', '{initials}'],
    ['word', '{mode}'],
  ]);
  return { use: 'vim', display: { format: formats.get(metadata.format ?? '') ?? `${icon}-{initials}` } };
}

function skills({ metadata, label, unlessZero }: Source): Entry {
  const when = unlessZero('count', 'empty', 'hideWhenEmpty');
  if (metadata.mode === 'count')
    return { use: 'skills', when, display: { label: label('Skills:'), format: '{count}' } };
  const isList = metadata.mode === 'list';
  const [name, format] = isList ? ['Skills:', '{names}'] : ['Skill:', '{last}'];
  const thresholds = when ? undefined : [{ equals: 0, format: 'none' }];
  const max = isList ? Math.max(0, Number.parseInt(metadata.listLimit ?? '', 10) || 0) : undefined;
  return { use: 'skills', max, when, display: { label: label(name), format, thresholds } };
}

function sandbox({ metadata: { format }, has, label }: Source): Entry {
  const isWords = format === 'text' || format === 'word';
  const [on, off] = isWords ? ['ON', 'OFF'] : has('nerdFont') ? ['\uf023', '\uf09c'] : ['●', '○'];
  return {
    use: 'modes',
    display: { label: label(format === 'word' ? 'Sandbox:' : 'SB:'), ...onOff('sandbox', on, off) },
  };
}

function mode(color: string, field: string, emoji: string, nerd: readonly [on: string, off: string]): Kind {
  return {
    color,
    carry({ metadata, has, label }) {
      const [onIcon, offIcon] = has('nerdFont') ? nerd : [emoji, emoji];
      const after = (before: string, text: string): string => (label(`${before} `) ?? '') + text;
      const formats = new Map<string | undefined, readonly [string, string]>([
        ['icon-text', [after(onIcon, 'on'), after(offIcon, 'off')]],
        ['text', ['on', 'off']],
        ['word', [after(field, 'on'), after(field, 'off')]],
        ['label-check', [after(field, '✅'), after(field, '❌')]],
        ['label-mark', [after(field, '✓'), after(field, '✗')]],
      ]);
      const icons = has('nerdFont') ? nerd : ([after(emoji, '◉'), after(emoji, '○')] as const);
      return { use: 'modes', display: onOff(field, ...(formats.get(metadata.format) ?? icons)) };
    },
  };
}

export const SESSION: Kinds = {
  model: {
    color: 'cyan',
    carry: ({ label }) => ({ use: 'model', display: { label: label('Model:'), format: '{name}' } }),
  },
  'thinking-effort': {
    color: 'magenta',
    carry: ({ label }) => ({
      use: 'model',
      priority: 40,
      display: {
        label: label('Thinking:'),
        format: '{effort}',
        thresholds: [{ field: 'effort', equals: null, format: 'default' }],
      },
    }),
  },
  'output-style': {
    color: 'cyan',
    carry: ({ label, hides }) => ({
      use: 'output-style',
      when: hides('default-value') ? { not: 'default' } : undefined,
      display: { label: label('Style:'), format: '{value}' },
    }),
  },
  version: {
    carry: ({ label }) => ({ use: 'field', path: 'version', display: { format: label('v{value}') } }),
  },
  'claude-session-id': {
    color: 'cyan',
    carry: ({ label }) => ({ use: 'field', path: 'session_id', display: { label: label('Session ID:') } }),
  },
  'session-name': {
    color: 'cyan',
    carry({ label, note }) {
      note('It also shows the titles that Claude Code makes.');
      return { use: 'session-name', display: { label: label('Session:') } };
    },
  },
  'claude-account-email': {
    color: 'blue',
    carry: ({ label }) => ({ use: 'account', display: { label: label('Account:') } }),
  },
  'claude-status': { carry: () => 'It needs the network.' },
  'current-working-dir': { color: 'blue', carry: directory },
  'terminal-width': {
    carry: ({ label }) => ({
      use: 'command',
      command: 'echo "$COLUMNS"',
      display: { label: label('Term:') },
    }),
  },
  'free-memory': {
    color: 'cyan',
    carry: ({ label }) => ({
      use: 'memory',
      display: { label: label('Mem:'), format: '{used:bytes}/{total:bytes}' },
    }),
  },
  'vim-mode': { color: 'green', carry: vim },
  skills: { color: 'magenta', carry: skills },
  'sandbox-status': { color: 'green', carry: sandbox },
  'voice-status': mode('magenta', 'voice', '🎤', ['\uf130', '\uf131']),
  'remote-control-status': mode('blue', 'remote', '📡', ['\uf1eb', '\uf6ac']),
};

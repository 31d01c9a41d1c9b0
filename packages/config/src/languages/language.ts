import type { LineWords } from '@statusline-kit/core/internal';
import type { ReportWords } from '@statusline-kit/segment-context-bar/commands';
import type { NOTIFY_WORDS, WindowWords } from '@statusline-kit/sessions';
import type * as kit from '../kit';

type Kit = typeof kit;
type WordsOf<Name extends keyof Kit> = Kit[Name] extends { definition: { words?: infer Words } }
  ? Words
  : never;

/** The built-ins with phrases whose name is the one that they are exported under. */
type Plain =
  | 'agent'
  | 'agents'
  | 'cache'
  | 'compactions'
  | 'context'
  | 'cost'
  | 'eta'
  | 'git'
  | 'limits'
  | 'memory'
  | 'model'
  | 'modes'
  | 'sessions'
  | 'skills'
  | 'speed'
  | 'today'
  | 'todos'
  | 'tokens'
  | 'tools'
  | 'vim';

/** What a language must have: every phrase, by the name of the segment that shows it. */
export type Language = { [Name in Plain]: WordsOf<Name> } & {
  line: LineWords;
  notify: typeof NOTIFY_WORDS;
  windows: WindowWords;
  'context-bar': WordsOf<'contextBar'>;
  'context-report': ReportWords;
  'output-style': WordsOf<'outputStyle'>;
  'pull-request': WordsOf<'pullRequest'>;
};

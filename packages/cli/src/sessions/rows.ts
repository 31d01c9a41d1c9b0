import { stateDir } from '@statusline-kit/hosts';
import {
  type Listed,
  type ListWords,
  savedWords,
  tmuxLine,
  windowTable,
  withDetail,
} from '@statusline-kit/sessions';
import { wordsInForce } from '../commands/program';

/** JSON leaves these as they are, and a terminal obeys them. */
const UNESCAPED_CONTROLS = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

export interface ListFormat {
  json?: boolean;
  tmux?: boolean;
  columns: number;
  hasColor: boolean;
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

let ownWords: ListWords | undefined;

/** With no window open, no engine has followed the config. */
export async function wordsFor(windows: readonly Listed[]): Promise<ListWords> {
  if (windows.length > 0) return savedWords(stateDir(process.env));
  ownWords ??= await wordsInForce(process.env);
  return ownWords;
}

export async function rowsOf(
  windows: readonly Listed[],
  { json, tmux, ...layout }: ListFormat,
): Promise<string[]> {
  if (json) return [JSON.stringify(windows.map(withDetail)).replace(UNESCAPED_CONTROLS, escaped)];
  if (tmux)
    return [
      tmuxLine(
        windows.map(({ summary }) => summary),
        savedWords(stateDir(process.env)).windows,
      ),
    ];
  return windowTable(windows.map(withDetail), { ...layout, now: Date.now(), words: await wordsFor(windows) });
}

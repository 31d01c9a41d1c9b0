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
import { printableJson } from '../output/json';

export interface ListFormat {
  json?: boolean;
  tmux?: boolean;
  columns: number;
  hasColor: boolean;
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
  if (json) return [printableJson(windows.map(withDetail))];
  if (tmux)
    return [
      tmuxLine(
        windows.map(({ summary }) => summary),
        savedWords(stateDir(process.env)).windows,
      ),
    ];
  return windowTable(windows.map(withDetail), { ...layout, now: Date.now(), words: await wordsFor(windows) });
}

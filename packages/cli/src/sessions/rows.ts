import { stateDir } from '@statusline-kit/hosts';
import {
  type Listed,
  type ListWords,
  savedWords,
  tmuxLine,
  windowTable,
  withDetail,
} from '@statusline-kit/sessions';
import { wordsInForce } from '../commands/drawing';
import { printableJson } from '../output/json';

export interface ListFormat {
  json?: boolean;
  tmux?: boolean;
  columns: number;
  hasColor: boolean;
}

let ownWords: ListWords | undefined;

/** Loading the config takes several times as long as a listing, so that is left for when no engine has. */
export async function listWords(): Promise<ListWords> {
  const saved = savedWords(stateDir(process.env));
  if (saved) return saved;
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
        savedWords(stateDir(process.env))?.windows,
      ),
    ];
  return windowTable(windows.map(withDetail), { ...layout, now: Date.now(), words: await listWords() });
}

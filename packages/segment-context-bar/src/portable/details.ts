import { sumOf } from './amounts';
import type { Figures, MessagePartId } from './figures';
import { type Ledger, MAX_ITEMS } from './ledger';
import { ledgerAt } from './messages';

export interface LargeItem {
  /** The tool whose result or input it is, or else what it is, such as `prompt`. */
  tool: string;
  /** A file, a command or the first words. */
  target: string;
  tokens: number;
  /** Where in `messages` it counts. */
  part: MessagePartId;
  /** Epoch milliseconds. */
  at: number | null;
}

/** What fills the context, item by item, and how fast it grows. */
export interface Details {
  largest: LargeItem[];
  /** The mean growth over the latest turns. */
  tokensPerTurn: number | null;
  /** How many more such turns fit before compaction, or in the window where there is none. */
  turnsLeft: number | null;
}

const ITEM_NAMES: Partial<Record<MessagePartId, string>> = {
  prompts: 'prompt',
  replies: 'reply',
  images: 'image',
  attachments: 'attachment',
};

const MAX_TARGET_LENGTH = 60;

/** One printable line, with paths relative to `folder`. A long path keeps its end, and anything else its start. */
export function shorten(target: string, folder: string): string {
  const relative =
    folder.length > 1 ? target.replaceAll(`${folder}/`, '').replaceAll(`${folder}\\`, '') : target;
  const line = relative.replace(/[\s\p{C}]+/gu, ' ').trim();
  const characters = [...line];
  if (characters.length <= MAX_TARGET_LENGTH) return line;
  const isPath = /^(?:[\\/]|[a-z]:\\)/i.test(target);
  return isPath
    ? `…${characters.slice(1 - MAX_TARGET_LENGTH).join('')}`
    : `${characters.slice(0, MAX_TARGET_LENGTH - 1).join('')}…`;
}

function paceOf({ turns, parts }: Ledger): number | null {
  // A local command opens a turn that makes no request.
  const starts = new Set(turns.map((turn) => sumOf(turn.parts)));
  starts.delete(sumOf(parts));
  const pace = Math.round((sumOf(parts) - ([...starts][0] ?? 0)) / starts.size);
  return starts.size > 0 && pace > 0 ? pace : null;
}

/** `folder` is where the session was started. */
export function detailsOf(
  ledger: Ledger,
  { used, window, compactsAt, messages }: Figures,
  charactersPerToken: number,
  folder: string,
): Details {
  if (used === null) return { largest: [], tokensPerTurn: null, turnsLeft: null };
  const current = ledgerAt(ledger, used, charactersPerToken);
  const pace = paceOf(current);
  const limit = window !== null && used > window ? null : (compactsAt ?? window);
  return {
    largest: current.largest
      .slice(0, MAX_ITEMS)
      .map(({ tool, target, size, part, at }) => ({
        tool: tool ?? ITEM_NAMES[part] ?? part,
        target: shorten(target, folder),
        // No item is larger than the part that holds it.
        tokens: Math.min(Math.round(size), messages?.find(({ id }) => id === part)?.tokens ?? 0),
        part,
        at,
      }))
      .filter(({ tokens }) => tokens > 0)
      .sort((a, b) => b.tokens - a.tokens),
    tokensPerTurn: pace,
    turnsLeft: pace === null || limit === null ? null : Math.max(0, Math.floor((limit - used) / pace)),
  };
}

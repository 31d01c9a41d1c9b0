import type { Figures } from '../figures';
import type { Ledger } from '../ledger';
import type { ReportWords } from '../words';
import type { Evidence } from './evidence';

export interface Advice {
  id: 'repeated' | 'generated-file' | 'long-output' | 'unused-mcp' | 'large-memory';
  /** How much smaller the context would be, had the advice been followed. */
  tokens: number;
  /** What was found and what to do. It ends with `paste`. */
  text: string;
  /** The exact thing to type or add. */
  paste: string;
}

/** What to type in the host's own terms. `null` for a name that is not safe to paste. */
export interface Remedies {
  denyFile(pattern: string): string | null;
  disableServer(name: string): string | null;
  denyServer(id: string): string | null;
  /** The setting, the characters past which it applies, and those that are then kept. */
  limitShell: { paste: string; limit: number; preview: number };
  editMemory: string;
}

/** All that advice is worked out from. */
export interface Grounds {
  figures: Figures;
  ledger: Ledger;
  evidence: Evidence;
  charactersPerToken: number;
  /** Where the session was started. */
  folder: string;
  remedies: Remedies;
  words: ReportWords['advice'];
}

const MIN_TOKENS = 2000;
const MIN_SHARE = 0.01;

/** One piece of advice, or none if it saves too little to be worth doing. */
export function offer(
  { figures }: Grounds,
  id: Advice['id'],
  tokens: number,
  lead: string,
  paste: string,
): Advice[] {
  const least = Math.max(MIN_TOKENS, (figures.used ?? 0) * MIN_SHARE);
  return tokens < least ? [] : [{ id, tokens: Math.floor(tokens), text: `${lead} ${paste}`, paste }];
}

import { shorten } from '../details';
import type { CategoryId } from '../figures';
import { ledgerAt } from '../messages';
import { type Advice, type Grounds, offer } from './offer';
import { adviseOnOutputs } from './outputs';

const MAX_ADVICE = 5;

/** A server that has been loaded for fewer requests may only not have been needed yet. */
const MIN_REQUESTS = 10;

/** About 200 short lines, the size that Claude Code's docs suggest. */
const MEMORY_CHARACTERS = 10_000;

/** The tokens of a character in a category, such that `characters` take no more than the table shows. */
function rateIn(category: CategoryId, characters: readonly number[], grounds: Grounds): number {
  const shown = grounds.figures.categories.find(({ id }) => id === category)?.tokens ?? 0;
  const total = characters.reduce((sum, count) => sum + count, 0);
  return Math.min(1 / grounds.charactersPerToken, shown / Math.max(1, total));
}

function unusedServers(grounds: Grounds): Advice[] {
  const { evidence, ledger, remedies, words } = grounds;
  const sizes = evidence.servers.map(({ characters }) => characters);
  const rate = rateIn('mcp_tools', sizes, grounds);
  return evidence.servers.flatMap(({ id, name, characters, since }) => {
    if (evidence.calledServers.has(id) || ledger.requests - since < MIN_REQUESTS) return [];
    const command = name && remedies.disableServer(name);
    const paste = command || remedies.denyServer(id);
    const lead = (command ? words.disableServer : words.denyServer)(shorten(name ?? id, ''));
    return paste ? offer(grounds, 'unused-mcp', characters * rate, lead, paste) : [];
  });
}

function largeMemory(grounds: Grounds): Advice[] {
  const { evidence, folder, remedies, words } = grounds;
  const rate = rateIn('memory_files', [...evidence.memoryFiles.values()], grounds);
  return [...evidence.memoryFiles].flatMap(([path, characters]) => {
    const tokens = (characters - MEMORY_CHARACTERS) * rate;
    return offer(grounds, 'large-memory', tokens, words.memory(shorten(path, folder)), remedies.editMemory);
  });
}

/** What is worth doing about the context, largest saving first. */
export function advise(given: Grounds): Advice[] {
  const { figures, ledger, charactersPerToken } = given;
  if (figures.used === null) return [];
  const grounds = { ...given, ledger: ledgerAt(ledger, figures.used, charactersPerToken) };
  return [...adviseOnOutputs(grounds), ...unusedServers(grounds), ...largeMemory(grounds)]
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, MAX_ADVICE);
}

import { type Amounts, apportion, namesOf, plus, scaledTo, sumOf } from './amounts';
import type { Figures, MessagePart, MessagePartId } from './figures';
import { type Ledger, rewind, settle } from './ledger';

type Total = Pick<Figures, 'used' | 'categories'>;

/** The ledger at the request of `used` tokens. The host knows of a request, or a rewind, before the transcript. */
export function ledgerAt(ledger: Ledger, used: number, charactersPerToken: number): Ledger {
  if (ledger.request?.total === used) return ledger;
  const turn = ledger.turns.findLastIndex(({ request }) => request?.total === used);
  if (turn >= 0) return rewind(ledger, turn);
  const bytesPerToken = ledger.request?.bytesPerToken ?? charactersPerToken;
  return settle(ledger, { total: used, output: 0, bytesPerToken });
}

/** What the messages are made of, largest first, adding up to their category. `null` if the ledger cannot tell. */
export function splitMessages(
  ledger: Ledger,
  { used, categories }: Total,
  charactersPerToken: number,
): MessagePart[] | null {
  if (used === null || (!ledger.request && sumOf(ledger.step) === 0)) return null;
  const total = categories.find(({ id }) => id === 'messages')?.tokens ?? 0;
  const current = ledgerAt(ledger, used, charactersPerToken);
  const { fixed: _loaded, ...measured } = current.parts;
  const { fixed: _listed, ...opening } = current.opening;
  // The category is what an estimate of the others leaves. Its error goes first to the parts that no request measured.
  const room = Math.max(0, total - sumOf(measured));
  const unmeasured: Amounts<MessagePartId> =
    room > sumOf(opening)
      ? plus<MessagePartId>(opening, { other: room - sumOf(opening) })
      : scaledTo(opening, room);
  const parts = plus<MessagePartId>(measured, unmeasured);
  const ids = namesOf(parts);
  const tokens = apportion(
    ids.map((id) => parts[id] ?? 0),
    total,
  );
  return ids
    .map((id, index) => ({ id, tokens: tokens[index] ?? 0 }))
    .filter((part) => part.tokens > 0)
    .sort((a, b) => b.tokens - a.tokens);
}

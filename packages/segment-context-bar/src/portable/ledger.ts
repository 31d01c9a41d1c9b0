import type { ContextChange, ContextEntry, RequestSize } from '@statusline-kit/core';
import { type Amounts, mapAmounts, namesOf, plus, sumOf } from './amounts';
import type { MessagePartId } from './figures';
import { estimateStep, type Owner, type Step, splitGrowth } from './step';

/** One result, prompt, reply, image or attachment. */
export interface Item {
  part: MessagePartId;
  /** The tool whose result or input it is. */
  tool: string | null;
  target: string;
  /** Tokens, or the unit of its step until a request has measured that. */
  size: number;
  /** Epoch milliseconds. */
  at: number | null;
  /** The number of requests before it. */
  requests: number;
  /** For advice: the call whose result it is, while it is surely still in the context. */
  callId?: string;
}

/** The messages as of one line. */
export interface Balance {
  /** The latest request. */
  request: RequestSize | null;
  requests: number;
  /** The tokens that the requests after the first have added. */
  parts: Amounts<Owner>;
  /** What no request has carried yet. */
  step: Step;
}

interface Call {
  id: string;
  name: string;
  target: string;
}

/** Who put what into the context since the last compaction. Every list in it has a fixed limit. */
export interface Ledger extends Balance {
  /** Without this, the ledger holds no text but the names of tools. */
  keepsTargets: boolean;
  /** The messages of the first request, by size: its total cannot tell them from the fixed categories. */
  opening: Amounts<Owner>;
  /** The text that has been measured, which gives this session's own bytes per token. */
  sample: { bytes: number; tokens: number };
  largest: readonly Item[];
  stepItems: readonly Item[];
  calls: readonly Call[];
  /** Results that were written before their calls. */
  early: readonly ContextEntry[];
  /** The characters of the MCP tools, and how many have left since the latest request. */
  mcp?: { loaded: number; unloaded: number };
  /** The balance before each of the latest prompts, and the line that the prompt followed. */
  turns: readonly (Balance & { parent: string | null })[];
}

export const MAX_ITEMS = 10;
/** Advice adds up results that are not among the largest. */
const MAX_ITEMS_WITH_TARGETS = 300;
const MAX_TURNS = 12;
const MAX_CALLS = 64;
const MAX_PARTS = 40;
/** Less text than this says more about what surrounds it than about the tokenizer. */
const MIN_SAMPLE_BYTES = 2000;
/** A smaller loss is usual: old models drop their thinking at each prompt. */
const MIN_SURE_SHARE = 0.9;

export function emptyLedger(keepsTargets = false): Ledger {
  return {
    keepsTargets,
    request: null,
    requests: 0,
    parts: {},
    step: {},
    opening: {},
    sample: { bytes: 0, tokens: 0 },
    largest: [],
    stepItems: [],
    calls: [],
    early: [],
    turns: [],
  };
}

function largestOf(
  ledger: Ledger,
  items: readonly Item[],
  weigh = (item: Item): number => item.size,
): Item[] {
  const limit = ledger.keepsTargets ? MAX_ITEMS_WITH_TARGETS : MAX_ITEMS;
  return [...items].sort((a, b) => weigh(b) - weigh(a)).slice(0, limit);
}

/** An item after the context has lost tokens. Nothing says which results a large loss has taken. */
function shrink({ callId, ...item }: Item, share: number): Item {
  return { ...item, size: item.size * share, ...(callId && share >= MIN_SURE_SHARE && { callId }) };
}

/** What each part keeps of its tokens when the context has lost some. The host clears old results first. */
function survivingShare(parts: Amounts<Owner>, lost: number, isRecounted: boolean): (owner: Owner) => number {
  const isResult = (owner: Owner): boolean => owner.startsWith('tool:') || owner === 'images';
  const results = sumOf(mapAmounts(parts, (tokens, owner) => (isResult(owner) ? tokens : 0)));
  if (!isRecounted && results > lost) return (owner) => (isResult(owner) ? 1 - lost / results : 1);
  const share = Math.max(0, 1 - lost / Math.max(1, sumOf(parts)));
  return () => share;
}

/** The tokens of the open step, and what the earlier ones keep of theirs, given the request that carried it. */
function measureStep(ledger: Ledger, next: RequestSize): [Amounts<Owner>, ((owner: Owner) => number) | null] {
  const { request, step, sample, parts } = ledger;
  if (!request) return [estimateStep(step, next.bytesPerToken), null];
  // A server that was turned off makes the total fall, and takes nothing from the messages.
  const growth = next.total - request.total + (ledger.mcp?.unloaded ?? 0) / next.bytesPerToken;
  const isRecounted = next.bytesPerToken !== request.bytesPerToken;
  const rate = sample.tokens > 0 && !isRecounted ? sample.bytes / sample.tokens : next.bytesPerToken;
  if (growth > 0 && !isRecounted) return [splitGrowth(step, growth, request.output, rate), null];
  const added = estimateStep(step, rate);
  // Another tokenizer changes the fixed categories as much as the messages.
  const reach = isRecounted ? sumOf(parts) / request.total : 1;
  return [added, survivingShare(parts, (sumOf(added) - growth) * reach, isRecounted)];
}

/** Closes the open step with the request that carried it. */
export function settle(ledger: Ledger, next: RequestSize): Ledger {
  const { request, step, sample } = ledger;
  const [added, kept] = measureStep(ledger, next);
  const items = ledger.stepItems.map((item) => {
    const tokens = (item.size * (added[item.part] ?? 0)) / (step[item.part] ?? 1);
    // A reply's tokens include thinking that belongs to none of its blocks.
    return { ...item, size: item.part === 'replies' ? Math.min(tokens, item.size / 2) : tokens };
  });
  const earlier = kept ? ledger.largest.map((item) => shrink(item, kept(item.part))) : ledger.largest;
  const parts = kept ? mapAmounts(ledger.parts, (tokens, owner) => tokens * kept(owner)) : ledger.parts;
  const bytes = sumOf(step) - (step.replies ?? 0);
  const tokens = sumOf(added) - (added.replies ?? 0) - (added.other ?? 0);
  const isSample = request && !kept && !step.images && bytes >= MIN_SAMPLE_BYTES;
  return {
    ...ledger,
    ...(request ? { parts: plus(parts, added) } : { opening: added }),
    ...(ledger.mcp && { mcp: { ...ledger.mcp, unloaded: 0 } }),
    request: next,
    requests: ledger.requests + 1,
    step: {},
    stepItems: [],
    largest: largestOf(ledger, [...earlier, ...items]),
    sample: isSample ? { bytes: sample.bytes + bytes, tokens: sample.tokens + tokens } : sample,
  };
}

function partOfTool({ parts, step }: Ledger, name: string): MessagePartId {
  const server = /^mcp__(.+?)__/.exec(name)?.[1];
  const part: MessagePartId = server ? `tool:mcp:${server}` : `tool:${name}`;
  return part in parts || namesOf({ ...parts, ...step }).length < MAX_PARTS ? part : 'other';
}

/** Among a step's items an image ranks as this many bytes. */
const IMAGE_BYTES = 5000;

function enter(ledger: Ledger, content: ContextEntry, at: number | null): Ledger {
  const { owner, bytes, images } = content;
  const target = ledger.keepsTargets ? content.target : '';
  const own = content.call && { id: content.call.id, name: content.call.name, target };
  const call = typeof owner === 'string' ? own : ledger.calls.findLast(({ id }) => id === owner.callId);
  const part = typeof owner === 'string' ? owner : call && partOfTool(ledger, call.name);
  if (!part) return { ...ledger, early: [...ledger.early, { ...content, target }].slice(-MAX_ITEMS) };

  const { requests } = ledger;
  const itemOf = (part: MessagePartId, size: number): Item => ({
    part,
    tool: call?.name ?? null,
    target: call?.target ?? target,
    size,
    at,
    requests,
  });
  const items = [...ledger.stepItems];
  const answered = ledger.keepsTargets && typeof owner !== 'string' ? owner : null;
  if (part !== 'fixed') items.push({ ...itemOf(part, bytes), ...answered });
  if (images > 0) items.push(itemOf('images', images));
  const entered: Ledger = {
    ...ledger,
    step: plus<Owner>(ledger.step, { [part]: bytes, ...(images > 0 && { images }) }),
    stepItems: largestOf(ledger, items, ({ part, size }) => (part === 'images' ? size * IMAGE_BYTES : size)),
  };
  if (!own) return entered;
  const isAnswer = ({ owner }: ContextEntry): boolean => typeof owner !== 'string' && owner.callId === own.id;
  return ledger.early.filter(isAnswer).reduce<Ledger>((sum, result) => enter(sum, result, at), {
    ...entered,
    calls: [...ledger.calls, own].slice(-MAX_CALLS),
    early: ledger.early.filter((result) => !isAnswer(result)),
  });
}

/** The ledger as it was before one of its latest prompts. */
export function rewind(ledger: Ledger, turn: number): Ledger {
  const before = ledger.turns[turn];
  if (!before) return ledger;
  const { parent: _parent, ...balance } = before;
  return {
    ...ledger,
    ...balance,
    opening: balance.request ? ledger.opening : {},
    largest: ledger.largest.filter((item) => item.requests < balance.requests),
    stepItems: [],
    turns: ledger.turns.slice(0, turn),
  };
}

/** A rewind leaves no mark, but the next prompt follows the same line as the one that it replaces. */
function openTurn(ledger: Ledger, parent: string | null): Ledger {
  const replaced = parent === null ? -1 : ledger.turns.findIndex((turn) => turn.parent === parent);
  const current = rewind(ledger, replaced);
  const { request, requests, parts, step, turns } = current;
  return { ...current, turns: [...turns, { parent, request, requests, parts, step }].slice(-MAX_TURNS) };
}

function withMcpTools(ledger: Ledger, fixed: ContextChange['fixed']): Ledger {
  const loaded = fixed.find(({ category, name }) => category === 'mcp_tools' && name === '')?.characters;
  if (loaded === undefined) return ledger;
  const { loaded: before = 0, unloaded = 0 } = ledger.mcp ?? {};
  return { ...ledger, mcp: { loaded, unloaded: unloaded + Math.max(0, before - loaded) } };
}

/** The ledger after one more record of the transcript. The given one is left as it is. */
export function enterChange(
  ledger: Ledger,
  { isEmptied, request, prompt, entries, fixed, at }: ContextChange,
): Ledger {
  let next = isEmptied ? emptyLedger(ledger.keepsTargets) : ledger;
  // The records of one response repeat its usage. Its id cannot tell, as some gateways give all the same one.
  if (request)
    next = request.total === ledger.request?.total ? { ...ledger, request } : settle(ledger, request);
  if (prompt) next = openTurn(ledger, prompt.follows);
  next = withMcpTools(next, fixed);
  return entries.reduce((sum, entry) => enter(sum, entry, at), next);
}

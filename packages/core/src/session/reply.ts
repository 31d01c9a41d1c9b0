import type { HostStatus } from '../api/context';
import type { EventOf, Reducer, Reply, TokenUsage } from '../api/transcript';
import { isSameModel, nameOfModel } from '../input/model-name';
import { fieldsOf, stringOf, textOf } from '../transcript/values';

const TTLS_MS = { '1h': 3_600_000, '5m': 300_000 };

export interface ReplyState extends Omit<Reply, 'substitute' | 'isOfEarlierModel'> {
  /** The model that the request named. Only recent hosts record it. */
  requested: string | null;
  /** The model that stdin named when the reply was read. */
  chosen: string | null;
  hasModelCommand: boolean;
}

function cacheTtlOf({ record }: EventOf<'message'>): number | null {
  const written = fieldsOf(fieldsOf(fieldsOf(record.message).usage).cache_creation);
  const isUsed = (ttl: string): boolean =>
    record.promptCacheRequested === ttl || Number(written[`ephemeral_${ttl}_input_tokens`]) > 0;
  return Object.entries(TTLS_MS).find(([ttl]) => isUsed(ttl))?.[1] ?? null;
}

function sizeOf(usage: TokenUsage | null): number | null {
  return (usage && usage.input + usage.cacheRead + usage.cacheWrite) || null;
}

/** `chosen` is the model that stdin names now. */
export function replyReducer(chosen: string | null): Reducer<{ reply: ReplyState | null }> {
  return {
    name: 'reply',
    version: 1,
    scope: 'message',
    initial: () => ({ reply: null }),
    step(state, event) {
      const { reply } = state;
      const { record } = event;
      if (record.isSidechain === true) return state;
      if (event.type === 'message') {
        const { at, model, usage, lastPass } = event;
        const figures = { usage, contextTokens: sizeOf(lastPass ?? usage), cacheTtlMs: cacheTtlOf(event) };
        const requested = stringOf(record.requestedModel);
        return { reply: { at, model, ...figures, requested, chosen, hasModelCommand: false } };
      }
      if (!reply || event.type === 'tool-result') return state;
      if (event.type === 'compaction') return { reply: { ...reply, contextTokens: null } };
      const text = textOf(record.content ?? fieldsOf(record.message).content);
      return text.startsWith('<command-name>/model<')
        ? { reply: { ...reply, hasModelCommand: true } }
        : state;
    },
  };
}

/** A reply whose model is not stdin's is either from before a change of model, or from a proxy. */
export function judgeReply(state: ReplyState, model: string | null, status: HostStatus | null): Reply {
  const { requested, chosen, hasModelCommand, ...reply } = state;
  const mayHaveChanged = hasModelCommand || (reply.at ?? Infinity) < (status?.startedAt ?? 0);
  const asked = requested ?? (mayHaveChanged ? reply.model : chosen);
  const differs = (other: string | null): other is string =>
    other !== null && model !== null && !isSameModel(other, model);
  const isOfEarlierModel = differs(asked);
  const substitute = !isOfEarlierModel && differs(reply.model) ? nameOfModel(reply.model) : null;
  return { ...reply, substitute, isOfEarlierModel };
}

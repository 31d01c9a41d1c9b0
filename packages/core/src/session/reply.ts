import type { HostStatus } from '../api/context';
import type { Reducer, Reply, TokenUsage } from '../api/transcript';
import type { HostAdapter } from '../host';

export interface ReplyState extends Omit<Reply, 'substitute' | 'isOfEarlierModel'> {
  /** The model that the request named. Only recent hosts record it. */
  requested: string | null;
  /** The model that stdin named when the reply was read. */
  chosen: string | null;
  hasModelCommand: boolean;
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
      if (event.isSubagent) return state;
      if (event.type === 'message') {
        if (event.followsUsage && reply?.usage) return state;
        const { at, model, usage, lastPass, cacheTtlMs = null, requestedModel: requested = null } = event;
        const figures = { usage, contextTokens: sizeOf(lastPass ?? usage), cacheTtlMs };
        return { reply: { at, model, ...figures, requested, chosen, hasModelCommand: false } };
      }
      if (!reply || event.type === 'tool-result') return state;
      if (event.type === 'compaction') return { reply: { ...reply, contextTokens: null } };
      return event.signal === 'model-chosen' ? { reply: { ...reply, hasModelCommand: true } } : state;
    },
  };
}

/** A reply whose model is not stdin's is either from before a change of model, or from a proxy. */
export function judgeReply(
  state: ReplyState,
  model: string | null,
  status: HostStatus | null,
  models: HostAdapter['models'],
): Reply {
  const { requested, chosen, hasModelCommand, ...reply } = state;
  const mayHaveChanged = hasModelCommand || (reply.at ?? Infinity) < (status?.startedAt ?? 0);
  const asked = requested ?? (mayHaveChanged ? reply.model : chosen);
  const differs = (other: string | null): other is string =>
    other !== null && model !== null && !models.isSame(other, model);
  const isOfEarlierModel = differs(asked);
  const substitute = !isOfEarlierModel && differs(reply.model) ? models.nameOf(reply.model) : null;
  return { ...reply, substitute, isOfEarlierModel };
}

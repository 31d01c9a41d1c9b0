import type { Fields, TokenUsage } from '@statusline-kit/core';

const START = Date.UTC(2026, 0, 15, 12);

export interface MessageOptions {
  /** Give two blocks the same id to make them one message. */
  messageId?: string;
  model?: string;
  /** `null` is what old hosts write. */
  stopReason?: string | null;
  usage?: Partial<TokenUsage>;
}

export interface ResultOptions {
  /** The call that it answers. Defaults to the oldest one that has no result. */
  id?: string;
  text?: string;
  failed?: boolean;
  /** The person refused the call. */
  rejected?: boolean;
  /** The work goes on in the background under this id, until `notify`. */
  backgroundId?: string;
  /** The tool's structured result, such as `{ task: { id: '1', subject: 'Test' } }`. */
  details?: Fields;
}

/** Writes a transcript as Claude Code does. Each method adds to it and returns the same builder. */
export interface TranscriptBuilder {
  /** The builder's clock, in epoch milliseconds. Only `wait` moves it. */
  readonly now: number;
  /** Starts a turn. */
  prompt(text?: string): TranscriptBuilder;
  thinking(text?: string, options?: MessageOptions): TranscriptBuilder;
  /** The model's answer. For words before a call, pass `stopReason: 'tool_use'`. */
  text(text?: string, options?: MessageOptions): TranscriptBuilder;
  call(name: string, input?: Fields, options?: MessageOptions & { id?: string }): TranscriptBuilder;
  result(options?: ResultOptions): TranscriptBuilder;
  /** Ends the turn normally. */
  end(options?: { backgroundAgents?: number }): TranscriptBuilder;
  interrupt(): TranscriptBuilder;
  /** Ends the turn with a fatal API error. */
  fail(): TranscriptBuilder;
  /** Reports the end of background work, which starts a turn. */
  notify(backgroundId: string, status?: string): TranscriptBuilder;
  compact(options?: { auto?: boolean; preTokens?: number; postTokens?: number }): TranscriptBuilder;
  attachment(kind: string, fields?: Fields): TranscriptBuilder;
  wait(ms: number): TranscriptBuilder;
  /** Adds any record, with the clock's time unless it has its own. */
  record(raw: Fields): TranscriptBuilder;
  /** The file's text. */
  toString(): string;
}

/**
 * Starts a transcript for a test.
 *
 * @example
 * transcript().prompt('Run the tests').call('Bash', { command: 'npm test' }).wait(12_000)
 */
export function transcript({ startAt = START }: { startAt?: number } = {}): TranscriptBuilder {
  const lines: string[] = [];
  let unanswered: { id: string; name: string }[] = [];
  let now = startAt;
  let turnStartedAt = now;

  function record(raw: Fields): TranscriptBuilder {
    const timestamp = new Date(now).toISOString();
    lines.push(`${JSON.stringify({ uuid: `record-${lines.length + 1}`, timestamp, ...raw })}\n`);
    return builder;
  }

  function user(content: unknown, more?: Fields): TranscriptBuilder {
    return record({ type: 'user', message: { role: 'user', content }, ...more });
  }

  function startTurn(text: string, turnOrigin: string): TranscriptBuilder {
    turnStartedAt = now;
    unanswered = [];
    return user(text, { turnOrigin });
  }

  function assistant(block: Fields, options: MessageOptions, more?: Fields): TranscriptBuilder {
    const { messageId = `msg_${lines.length + 1}`, model = 'claude-opus-5-6', stopReason, usage } = options;
    const message = {
      id: messageId,
      role: 'assistant',
      model,
      content: [block],
      stop_reason: stopReason,
      usage: {
        input_tokens: usage?.input ?? 0,
        output_tokens: usage?.output ?? 0,
        cache_read_input_tokens: usage?.cacheRead ?? 0,
        cache_creation_input_tokens: usage?.cacheWrite ?? 0,
      },
    };
    return record({ type: 'assistant', message, ...more });
  }

  function result(options: ResultOptions = {}): TranscriptBuilder {
    const { id = unanswered[0]?.id, text = 'ok', failed, rejected, backgroundId, details } = options;
    if (id === undefined)
      throw new Error('result() has no call to answer. Add call() before it, or pass an id.');
    const isShell = unanswered.find((call) => call.id === id)?.name === 'Bash';
    unanswered = unanswered.filter((call) => call.id !== id);
    const launch = isShell
      ? { backgroundTaskId: backgroundId }
      : { status: 'async_launched', agentId: backgroundId };
    return user([{ type: 'tool_result', tool_use_id: id, content: text, is_error: failed || rejected }], {
      toolUseResult: { ...(backgroundId === undefined ? {} : launch), ...details },
      toolDenialKind: rejected ? 'user-rejected' : undefined,
    });
  }

  const builder: TranscriptBuilder = {
    get now() {
      return now;
    },
    prompt: (text = 'Go on') => startTurn(text, 'human'),
    thinking: (thinking = '', options) =>
      assistant({ type: 'thinking', thinking }, { stopReason: 'tool_use', ...options }),
    text: (text = 'Done.', options) =>
      assistant({ type: 'text', text }, { stopReason: 'end_turn', ...options }),
    call(name, input = {}, { id = `toolu_${lines.length + 1}`, ...options } = {}) {
      unanswered.push({ id, name });
      return assistant({ type: 'tool_use', id, name, input }, { stopReason: 'tool_use', ...options });
    },
    result,
    end: ({ backgroundAgents } = {}) =>
      record({
        type: 'system',
        subtype: 'turn_duration',
        durationMs: now - turnStartedAt,
        pendingBackgroundAgentCount: backgroundAgents,
      }),
    interrupt: () => user([{ type: 'text', text: '[Request interrupted by user]' }]),
    fail: () =>
      assistant(
        { type: 'text', text: 'API Error' },
        { model: '<synthetic>', stopReason: 'stop_sequence' },
        { isApiErrorMessage: true },
      ),
    notify: (backgroundId, status = 'completed') =>
      startTurn(
        `<task-notification>\n<task-id>${backgroundId}</task-id>\n<status>${status}</status>\n</task-notification>`,
        'task_notification',
      ),
    compact({ auto = false, preTokens = 150_000, postTokens = 3000 } = {}) {
      const compactMetadata = { trigger: auto ? 'auto' : 'manual', preTokens, postTokens };
      record({ type: 'system', subtype: 'compact_boundary', compactMetadata });
      return user('This session is being continued from a previous conversation.', {
        isCompactSummary: true,
      });
    },
    attachment: (kind, fields) => record({ type: 'attachment', attachment: { type: kind, ...fields } }),
    wait(ms) {
      now += ms;
      return builder;
    },
    record,
    toString: () => lines.join(''),
  };
  return builder;
}

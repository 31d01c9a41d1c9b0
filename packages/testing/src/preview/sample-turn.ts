import type { Fields, TokenUsage } from '@statusline-kit/core';
import { type TranscriptBuilder, transcript } from '../transcript';

export const PROMPT = 'Retry failed uploads with a backoff, and test it';
export const MODEL = { id: 'claude-opus-5-6', display_name: 'Opus 5.6' };

const PLAN = ['Reading the upload client', 'Adding the backoff', 'Running the tests', 'Updating the docs'];

function plan(done: number): Fields {
  const statusAt = (index: number): string =>
    index < done ? 'completed' : index === done ? 'in_progress' : 'pending';
  return { todos: PLAN.map((step, index) => ({ content: step, activeForm: step, status: statusAt(index) })) };
}

/** Each call with the seconds that the model takes to ask for it, and that it then runs for. */
const CALLS: readonly (readonly [thinkS: number, runS: number, tool: string, input: Fields])[] = [
  [6, 0, 'TodoWrite', plan(0)],
  [4, 1, 'Grep', { pattern: 'upload' }],
  [4, 1, 'Read', { file_path: 'src/upload.ts' }],
  [3, 1, 'Read', { file_path: 'src/client.ts' }],
  [3, 1, 'Read', { file_path: 'test/upload.test.ts' }],
  [9, 0, 'TodoWrite', plan(1)],
  [7, 26, 'Agent', { subagent_type: 'Explore', description: 'Find every caller' }],
  [16, 1, 'Edit', { file_path: 'src/upload.ts' }],
  [12, 1, 'Edit', { file_path: 'src/client.ts' }],
  [14, 1, 'Edit', { file_path: 'test/upload.test.ts' }],
  [4, 0, 'TodoWrite', plan(2)],
  [3, 34, 'Bash', { command: 'npm test' }],
  [5, 0, 'TodoWrite', plan(3)],
  [11, 1, 'Edit', { file_path: 'README.md' }],
  [3, 0, 'TodoWrite', plan(4)],
];
const ANSWER_S = 8;
const REVIEWS = ['Review the client', 'Review the tests', 'Review the docs'];
const FIRST_REVIEW_S = 50;
const EARLIER_TURNS_S = [
  150, 210, 95, 240, 180, 270, 130, 200, 165, 320, 110, 225, 190, 255, 140, 175, 290, 205, 120, 235, 160, 215,
  185, 250,
];
const TURN_EVERY_S = 400;
/** The earlier turns that follow the morning's compaction, and so are in the context. */
const TURNS_IN_CONTEXT = 3;
/** The fixed part and the compaction's summary. */
const FIRST_REQUEST_TOKENS = 41_000;
const OUTPUT_TOKENS = 420;

/** What a call and its result add to the context. */
const TOKENS_BY_TOOL: Readonly<Record<string, number>> = {
  Read: 7200,
  Bash: 6400,
  mcp__tracker__search: 4800,
  Agent: 3100,
  Grep: 2300,
};
const EARLIER_TOOLS = ['Read', 'Bash', 'Read', 'mcp__tracker__search', 'Bash'];

function tokensOf(tool: string): number {
  return TOKENS_BY_TOOL[tool] ?? OUTPUT_TOKENS + 60;
}

function usageAt(total: number, growth: number, output = OUTPUT_TOKENS): TokenUsage {
  return { input: 4, output, cacheRead: total - growth - 4, cacheWrite: growth };
}

export const TURN_S = CALLS.reduce((sum, [thinkS, runS]) => sum + thinkS + runS, ANSWER_S);

/** What the host records of the fixed part of the context. Only its size is ever read. */
function describeContext(session: TranscriptBuilder): void {
  const worth = (tokens: number): string => 'abc'.repeat(tokens);
  const tool = (name: string, tokens: number): Fields => ({ schema: { name, description: worth(tokens) } });
  session
    .attachment('prompt_snapshot', {
      systemPrompt: [worth(6200)],
      tools: [tool('Bash', 15_400), tool('mcp__tracker__search', 9100)],
    })
    .attachment('instructions', { files: [{ path: 'CLAUDE.md', content: worth(4300) }] })
    .attachment('skill_listing', { content: worth(3600) });
}

/** A morning's work before the sample turn, from which the time left is learned. It leaves `tokens` in context. */
function earlierTurns(endAt: number, tokens: number): TranscriptBuilder {
  const session = transcript({ startAt: endAt - EARLIER_TURNS_S.length * TURN_EVERY_S * 1000 });
  const compactedAt = EARLIER_TURNS_S.length - TURNS_IN_CONTEXT;
  const turns = EARLIER_TURNS_S.map((seconds, index) => ({
    seconds,
    tools: Array.from(
      // Of a turn that has left the context only the length matters, and each call costs a preview time.
      { length: Math.ceil(seconds / (index < compactedAt ? 85 : 13)) },
      (_, call) => EARLIER_TOOLS[call % EARLIER_TOOLS.length] ?? '',
    ),
  }));
  const kept = turns.slice(compactedAt).flatMap(({ tools }) => tools);
  const scale = (tokens - FIRST_REQUEST_TOKENS) / kept.reduce((sum, tool) => sum + tokensOf(tool), 0);
  let total = 0;
  for (const [index, { seconds, tools }] of turns.entries()) {
    if (index === compactedAt) {
      describeContext(session.compact());
      total = FIRST_REQUEST_TOKENS;
    }
    session.prompt();
    for (const tool of tools) {
      const growth = Math.floor(tokensOf(tool) * scale);
      const usage = total > 0 ? usageAt(total, growth, Math.round(growth / 6)) : undefined;
      session
        .wait((seconds * 1000) / tools.length)
        .call(tool, {}, { usage })
        .result();
      if (total > 0) total += growth;
    }
    session
      .text()
      .end()
      .wait((TURN_EVERY_S - seconds) * 1000);
  }
  return session;
}

export interface SampleTurn {
  transcript: string;
  /** Of the latest request. */
  usage: TokenUsage;
  requests: number;
}

/** A moment of the sample turn. */
export interface Moment {
  /** Seconds since its prompt. */
  elapsedS: number;
  /** The size of the context at the prompt. */
  startTokens: number;
  /** Whether the turn ends by handing reviews to agents in the background. */
  hasReviews?: boolean;
}

/** The sample turn as far as it has got. */
export function sampleTurn(startAt: number, { elapsedS, startTokens, hasReviews }: Moment): SampleTurn {
  const session = earlierTurns(startAt, startTokens).prompt(PROMPT);
  let requests = 0;
  let usage = usageAt(startTokens, 0);
  let total = startTokens;
  let growth = 0;
  function request(tool: string): { model: string; usage: TokenUsage } {
    requests++;
    total += growth;
    usage = usageAt(total, growth);
    growth = tokensOf(tool);
    return { model: MODEL.id, usage };
  }
  const reaches = (seconds: number): boolean => session.wait(seconds * 1000).now <= startAt + elapsedS * 1000;

  for (const [thinkS, runS, tool, input] of CALLS) {
    if (!reaches(thinkS)) break;
    session.call(tool, input, request(tool));
    if (!reaches(runS)) break;
    session.result();
  }
  if (reaches(ANSWER_S)) {
    const reviews = hasReviews ? REVIEWS : [];
    for (const [index, description] of reviews.entries())
      session
        .call('Agent', { subagent_type: 'reviewer', description }, request(''))
        .result({ backgroundId: `review-${index}` });
    session.text('Failed uploads are now retried.', request('')).end({ backgroundAgents: reviews.length });
    if (hasReviews && reaches(FIRST_REVIEW_S))
      session
        .notify('review-0')
        .text('The client is fine.', request(''))
        .end({ backgroundAgents: reviews.length - 1 });
  }
  return { transcript: session.toString(), usage, requests };
}

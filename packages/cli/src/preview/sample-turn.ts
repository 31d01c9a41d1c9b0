import type { Fields, TokenUsage } from '@statusline-kit/core';
import { type TranscriptBuilder, transcript } from '@statusline-kit/core/testing';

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
const EARLIER_TURNS_S = [
  150, 210, 95, 240, 180, 270, 130, 200, 165, 320, 110, 225, 190, 255, 140, 175, 290, 205, 120, 235, 160, 215,
  185, 250,
];
const TURN_EVERY_S = 400;
const TOKENS_PER_CALL = 2600;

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

/** A morning's work before the sample turn, from which the time left is learned. */
function earlierTurns(endAt: number): TranscriptBuilder {
  const session = transcript({ startAt: endAt - EARLIER_TURNS_S.length * TURN_EVERY_S * 1000 });
  for (const seconds of EARLIER_TURNS_S) {
    const calls = Math.ceil(seconds / 13);
    session.prompt();
    for (let call = 0; call < calls; call++)
      session
        .wait((seconds * 1000) / calls)
        .call('Read')
        .result();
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

/** The sample turn as far as it has got after `elapsedS` seconds, in a context that began at `startTokens`. */
export function sampleTurn(startAt: number, elapsedS: number, startTokens: number): SampleTurn {
  const session = earlierTurns(startAt).prompt(PROMPT);
  describeContext(session);
  let requests = 0;
  const usage = (): TokenUsage => ({
    input: 4,
    output: 420,
    cacheRead: startTokens + (requests - 1) * TOKENS_PER_CALL,
    cacheWrite: TOKENS_PER_CALL,
  });
  const reaches = (seconds: number): boolean => session.wait(seconds * 1000).now <= startAt + elapsedS * 1000;

  for (const [thinkS, runS, tool, input] of CALLS) {
    if (!reaches(thinkS)) break;
    requests++;
    session.call(tool, input, { model: MODEL.id, usage: usage() });
    if (!reaches(runS)) break;
    session.result();
  }
  if (reaches(ANSWER_S)) {
    requests++;
    session.text('Failed uploads are now retried.', { model: MODEL.id, usage: usage() }).end();
  }
  return { transcript: session.toString(), usage: usage(), requests };
}

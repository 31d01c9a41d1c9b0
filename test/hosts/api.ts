/** A model that follows a script, behind OpenAI's two streaming APIs. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

/** A call, or the answer. */
export type Step = { tool: string; input: object } | { text: string };

const THINKING_MS = 1500;
const OUTPUT_TOKENS = 100;

function chatCompletion(step: Step, id: string, inputTokens: number): object[] {
  const delta =
    'tool' in step
      ? {
          tool_calls: [
            {
              index: 0,
              id,
              type: 'function',
              function: { name: step.tool, arguments: JSON.stringify(step.input) },
            },
          ],
        }
      : { content: step.text };
  const usage = {
    prompt_tokens: inputTokens,
    completion_tokens: OUTPUT_TOKENS,
    total_tokens: inputTokens + OUTPUT_TOKENS,
  };
  return [
    { choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
    { choices: [{ index: 0, delta: {}, finish_reason: 'tool' in step ? 'tool_calls' : 'stop' }], usage },
  ].map((chunk) => ({ id, object: 'chat.completion.chunk', ...chunk }));
}

function response(step: Step, id: string, inputTokens: number): object[] {
  const item =
    'tool' in step
      ? { type: 'function_call', call_id: id, name: step.tool, arguments: JSON.stringify(step.input) }
      : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: step.text }] };
  const usage = {
    input_tokens: inputTokens,
    output_tokens: OUTPUT_TOKENS,
    total_tokens: inputTokens + OUTPUT_TOKENS,
  };
  return [
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id, usage } },
  ];
}

/** Gives its address. Each request of the conversation gets the next step; one with no tools, as for a title, a word. */
export async function serveScript(steps: readonly Step[]): Promise<string> {
  let requests = 0;
  const server = createServer(async (request, reply) => {
    const isChat = request.url?.endsWith('/chat/completions');
    if (request.method !== 'POST' || !(isChat || request.url?.endsWith('/responses')))
      return reply.writeHead(404).end();
    const body = await json(request);
    const results = (body.messages ?? body.input).filter(
      ({ role, type }) => role === 'tool' || type === 'function_call_output',
    );
    const step = (body.tools?.length > 0 && steps[results.length]) || { text: 'Notes' };
    const events = (isChat ? chatCompletion : response)(
      step,
      `id_${++requests}`,
      20_000 + 3000 * results.length,
    );
    await sleep(THINKING_MS);
    reply.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of events) reply.write(`data: ${JSON.stringify(event)}\n\n`);
    return reply.end(isChat ? 'data: [DONE]\n\n' : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/v1`;
}

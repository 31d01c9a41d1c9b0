import type { Fields } from '@statusline-kit/core';
import { type TranscriptBuilder, transcript } from '@statusline-kit/testing';
import * as z from 'zod';

const flag = z.literal(1).optional();

/** One record of a session with its content removed: a time in milliseconds, a kind, and what the kind needs. */
const tableEvent = z.object({
  t: z.number(),
  k: z.string(),
  /** Who or what wrote a prompt, and which kind of note or local output a record is. */
  src: z.string().optional(),
  sub: z.string().optional(),
  /** Stands for the name of a skill or command. */
  name: z.string().optional(),
  /** Numbers the message that a block belongs to. */
  m: z.number().optional(),
  stop: z.string().optional(),
  /** Pairs a call with its result. */
  id: z.union([z.number(), z.string()]).optional(),
  tool: z.string().optional(),
  bash: z.string().optional(),
  ask: flag,
  err: flag,
  rejected: flag,
  task: z.union([z.number(), z.string()]).optional(),
  status: z.string().optional(),
  /** Steps done, and steps in all. */
  todo: z.tuple([z.number(), z.number()]).optional(),
  ms: z.number().optional(),
  auto: flag,
});

export const sessionTable = z.object({ entry: z.string().optional(), events: z.array(tableEvent) });

type TableEvent = z.infer<typeof tableEvent>;

const COMMANDS: Record<string, string> = {
  'git-commit': 'git commit',
  'git-other': 'git log',
  test: 'npm test',
  build: 'npm run build',
};

const PROMPTS: Record<string, string> = {
  plan: 'Implement the following plan:',
  notification: '<task-notification></task-notification>',
  teammate: '<teammate-message></teammate-message>',
};

const NOTES: Record<string, string> = {
  'stop-hook': 'Stop hook feedback:',
  caveat: '<local-command-caveat></local-command-caveat>',
};

function promptOf({ src = '', name }: TableEvent): string {
  if (name === undefined) return PROMPTS[src] ?? 'A prompt';
  const tag = `<command-name>/${name}</command-name>`;
  return src === 'builtin' ? tag : `<command-message>${name}</command-message>${tag}`;
}

function inputOf({ tool, bash = '', name, task, status, todo }: TableEvent): Fields {
  const todos =
    tool === 'TodoWrite' &&
    todo &&
    Array.from({ length: todo[1] }, (_, step) => ({ status: step < todo[0] ? 'completed' : 'pending' }));
  return {
    command: COMMANDS[bash] ?? 'ls',
    skill: name,
    taskId: task?.toString(),
    status,
    ...(todos && { todos }),
  };
}

function write(to: TranscriptBuilder, event: TableEvent): TranscriptBuilder {
  const { k, m, stop = null, tool = '', task } = event;
  const message = { messageId: `message-${m}`, stopReason: stop };
  const id = `call-${event.id}`;
  // The tables are of hosts that do not mark where a turn starts, as the builder's own prompts do.
  const user = (content: string, more?: Fields): TranscriptBuilder =>
    to.record({ type: 'user', message: { content }, ...more });
  switch (k) {
    case 'prompt':
      return user(promptOf(event));
    case 'meta':
      return user(NOTES[event.sub ?? ''] ?? 'A note', { isMeta: true });
    case 'local':
      return user('<local-command-stdout></local-command-stdout>');
    case 'think':
      return to.thinking('', message);
    case 'text':
      return to.text('Some words', message);
    case 'call':
      return to.call(event.ask ? 'AskUserQuestion' : tool, inputOf(event), { ...message, id });
    case 'result':
      return to.result({
        id,
        failed: event.err === 1,
        rejected: event.rejected === 1,
        details: task === undefined ? {} : { task: { id: String(task), subject: 'A step' } },
      });
    case 'interrupt':
      return to.interrupt();
    case 'apierror':
      return to.fail();
    case 'end':
      return to.record({ type: 'system', subtype: 'turn_duration', durationMs: event.ms });
    case 'stophook':
      return to.record({ type: 'system', subtype: 'stop_hook_summary' });
    case 'compact':
      return to.compact({ auto: event.auto === 1 });
    default:
      return to;
  }
}

/** A transcript with the table's timings, for the product's own reader. */
export function transcriptOf(events: readonly TableEvent[]): string {
  const builder = transcript();
  const start = builder.now;
  for (const event of events) write(builder.wait(start + event.t - builder.now), event);
  return String(builder);
}

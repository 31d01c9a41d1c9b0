import type { TranscriptEvent } from '@statusline-kit/core';

export const CALL_KINDS = [
  'read',
  'edit',
  'todo',
  'commit',
  'git',
  'check',
  'shell',
  'agent',
  'skill',
  'question',
  'plan',
  'other',
] as const;

/** What a tool call says about the stage that a turn has reached. A `check` is a test, a build or a lint. */
export type CallKind = (typeof CALL_KINDS)[number];

export type Call = Extract<TranscriptEvent, { type: 'tool-call' }>;

/** What is run stands near the start; the rest can be a here-document of any size. */
export function commandOf({ kind, input: { command } }: Call): string | null {
  return kind === 'shell' && typeof command === 'string' ? command.slice(0, 600) : null;
}

export function editedPathOf({ kind, input: { file_path: path } }: Call): string | null {
  return kind === 'edit' && typeof path === 'string' ? path.slice(-300) : null;
}

/** The first match decides, so `npm test && git commit` is a commit. */
function kindOfCommand(head: string): CallKind {
  if (/\bgit (-\S+ \S+ )*commit\b/.test(head)) return 'commit';
  if (/(^|[\s;&|(/])(pytest|jest|vitest|rspec|tsc|eslint|biome|ruff|mypy|make|mvn|gradlew?)(\s|$)/.test(head))
    return 'check';
  if (
    /\b(npm|pnpm|yarn|bun|deno|go|cargo|dotnet|mix|mise|just|swift) (run )?(test|build|lint|check|typecheck|vet|fmt|format|clippy)/.test(
      head,
    )
  )
    return 'check';
  return /(^|[\s;&|(])(git|gh) /.test(head) ? 'git' : 'shell';
}

export function kindOfCall(call: Call): CallKind {
  const { kind } = call;
  const command = commandOf(call);
  if (command !== null) return kindOfCommand(command);
  if (kind === 'background') return 'agent';
  return kind === 'approval' ? 'plan' : kind;
}

/** While such a call is pending, the person is the one at work. */
export function asksPerson(kind: CallKind): boolean {
  return kind === 'question' || kind === 'plan';
}

/** Such a call takes no time of its own, so a slow one was waiting for permission. */
export function isInstant(kind: CallKind): boolean {
  return kind === 'read' || kind === 'edit' || kind === 'todo';
}

// Each pattern gives one label, and is matched against a short slice of lower-case text.
// The coefficients follow the order here: after any change, fit them again with `npm run eta:fit`.

type Pattern = RegExp | string[];

/** Whole words and phrases, between commas. As regular expressions, these cost a first frame 2 ms more. */
function anyOf(...lists: string[]): string[] {
  return lists.flatMap((list) => list.split(', ')).map((phrase) => ` ${phrase} `);
}

/** What the person asks for. */
export const PROMPT_LABELS = {
  question: /[?\uff1f]$|^(what|why|how|where|which|is|are|does|did|should)\b/,
  assent: /^(y|yes|yeah|yep|ok|okay|sure|go|do it|continue|proceed)\b.{0,40}$/,
  commit: anyOf('commit, push'),
  pullRequest: anyOf('pr, pull request'),
  merge: anyOf('merge, rebase, conflict, conflicts'),
  fix: anyOf('fix, address, resolve, bug, fail, fails, failed, failing, error'),
  build: anyOf('implement, build, create, add, write, execute, refactor, migrate'),
  tweak: anyOf('rename, remove, delete, change, update, revert, just'),
  review: anyOf('review, audit'),
  plan: anyOf('plan, design, spec'),
  test: anyOf('test, tests, ci, lint'),
  explain: anyOf('explain, show, tell me, list'),
  study: anyOf('investigate, research, analyse, analyze, debug, explore'),
  everything: anyOf('all, every, each, until, phase, phases'),
  agents: anyOf('agent, agents, subagent, subagents, team, parallel'),
  link: anyOf('http, https'),
};

/** What Claude says between its calls. */
export const REMARK_LABELS = {
  last: anyOf(
    'final, finally, lastly, last step, last thing, last one, last task, last check',
    'one more, one last, wrap up, wrapping up',
  ),
  passing: anyOf(
    'pass, passes, passed, passing, green, clean, cleanly, succeeds, succeeded, successful, successfully',
    'all good, all set, all done, looks good, works',
  ),
  verify: anyOf('verify, verifying, verification, confirm, double check, make sure, sanity'),
  suite: anyOf(
    'suite, all tests, all the tests, lint, linter, linting, format, formatter, formatting',
    'typecheck, type check',
  ),
  commit: anyOf('commit, committing, push, pushing, stage, staging, amend, pull request, the pr, a pr'),
  docs: anyOf('readme, changelog, docs, documentation, memory, summary, summarise, summarize'),
  done: anyOf('done, complete, completed, finished, committed, pushed, merged'),
  start: anyOf('start, starting, begin, beginning, first, before'),
  study: anyOf(
    'explore, exploring, understand, investigate, investigating, examine, examining',
    'read, reading, gather, research, codebase',
  ),
  understood: anyOf(
    'now i have, now i understand, now i see, picture, enough context, enough information',
    'have all, have everything, got all, got everything',
  ),
  build: anyOf(
    'implement, implementing, implementation, execute, executing, work through, working through',
    'task, tasks, phase, step',
  ),
  next: /(^|[.!:] |\n)(now|next)\b/,
  trouble: anyOf(
    'fail, fails, failed, failing, failure, failures, error, errors, broken, wrong',
    'hmm, actually, but, doesn t, didn t, isn t',
  ),
  cause: anyOf(
    'root cause, the issue is, the problem is, the bug is, the fix is, the cause is, found it, found the',
  ),
  wait: anyOf('wait, waiting, poll, polling, monitor, monitoring, still running'),
  launch: anyOf('launch, launching, dispatch, dispatching, spawn, spawning, parallel, agent, agents'),
  plan: anyOf('plan'),
  unrelated: anyOf('preexisting, pre existing, unrelated'),
  look: anyOf('let me check, let me look, let me see, let me find, let me search'),
  change: anyOf('fix, update, add'),
  // A remark with no other label means one thing in English, and nothing in any other language.
  english: anyOf('the, let me, i ll, and, this, that, now, with'),
};

/** What a shell command does. */
export const COMMAND_LABELS = {
  pullRequest: /\bgh pr (create|edit|merge|comment)\b/,
  push: /\bgit push\b/,
  stage: /\bgit add\b/,
  status: /\bgit (status|diff --stat)/,
  history: /\bgit (diff|log|show)\b/,
  branch: /\bgit (checkout|switch|fetch|pull|worktree|branch)\b/,
  lookUp: /\bgh (api|issue|run (view|list)|pr (view|diff|list))\b/,
  wait: /\bgh run watch|--watch\b|\bsleep \d/,
  search: /(^|&& )(ls|find|grep|rg|cat|head|sed -n|wc)\b/,
  lint: /\b(lint|fmt|format|clippy|vet|prettier|biome|ruff|eslint)\b/,
  oneTest: / -(run|k|t) |\.(test|spec)\.|_test\.|test_/,
  newFolder: /\bmkdir\b/,
  remove: /\brm /,
  remote: /\b(curl|ssh|docker|kubectl)\b/,
};

/** What an edited file is for, by its path. */
export const FILE_LABELS = {
  test: /(test|spec)s?[._/\\]/,
  prose: /\.(md|mdx|rst|txt)$/,
  guide: /changelog|readme|claude\.md|agents\.md/,
  memory: /[\\/]memory[\\/]/,
  plan: /[\\/]plans?[\\/]/,
  settings: /\.(json|ya?ml|toml)$/,
};

export type PromptLabel = keyof typeof PROMPT_LABELS;
export type RemarkLabel = keyof typeof REMARK_LABELS;
export type CommandLabel = keyof typeof COMMAND_LABELS;
export type FileLabel = keyof typeof FILE_LABELS;

/** How much of each label there has been of late. */
export type Tally<Label extends string> = Partial<Record<Label, number>>;

export function namesOf<Label extends string>(table: Tally<Label> | Record<Label, Pattern>): Label[] {
  // `Object.keys` forgets the type of its keys.
  return Object.keys(table) as Label[];
}

export function labelsOf<Label extends string>(patterns: Record<Label, Pattern>, slice: string): Label[] {
  const text = slice.toLowerCase();
  const words = ` ${text.replace(/\W+/g, ' ')} `;
  const matches = (pattern: Pattern): boolean =>
    Array.isArray(pattern) ? pattern.some((phrase) => words.includes(phrase)) : pattern.test(text);
  return namesOf<Label>(patterns).filter((label) => matches(patterns[label]));
}

/** Shrinks what the tally holds to `share` of it, and adds the latest labels. */
export function fadeInto<Label extends string>(tally: Tally<Label>, share: number, labels: Label[]): void {
  for (const label of namesOf<Label>(tally)) tally[label] = (tally[label] ?? 0) * share;
  for (const label of labels) tally[label] = (tally[label] ?? 0) + 0.5;
}

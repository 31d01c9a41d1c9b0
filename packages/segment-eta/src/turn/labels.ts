// Each pattern gives one label, and is matched against a short slice of lower-case text.
// The coefficients follow the order here: after any change, fit them again with `npm run eta:fit`.

/** What the person asks for. */
export const PROMPT_LABELS = {
  question: /[?？]$|^(what|why|how|where|which|is|are|does|did|should)\b/,
  assent: /^(y|yes|yeah|yep|ok|okay|sure|go|do it|continue|proceed)\b.{0,40}$/,
  commit: /\b(commit|push)\b/,
  pullRequest: /\b(pr|pull request)\b/,
  merge: /\b(merge|rebase|conflicts?)\b/,
  fix: /\b(fix|address|resolve|bug|fail(s|ed|ing)?|error)\b/,
  build: /\b(implement|build|create|add|write|execute|refactor|migrate)\b/,
  tweak: /\b(rename|remove|delete|change|update|revert|just)\b/,
  review: /\b(review|audit)\b/,
  plan: /\b(plan|design|spec)\b/,
  test: /\b(tests?|ci|lint)\b/,
  explain: /\b(explain|show|tell me|list)\b/,
  study: /\b(investigate|research|analy[sz]e|debug|explore)\b/,
  everything: /\b(all|every|each|until|phases?)\b/,
  agents: /\b(agents?|subagents?|team|parallel)\b/,
  link: /https?:\/\//,
};

/** What Claude says between its calls. */
export const REMARK_LABELS = {
  last: /\b(final|finally|lastly|last (step|thing|one|task|check)|one (more|last)|wrap(ping)? (it |this )?up)\b/,
  passing:
    /\b(pass(es|ed|ing)?|green|clean(ly)?|succeed(s|ed)|successful(ly)?|all (good|set|done)|looks good|works)\b/,
  verify: /\b(verif(y|ying|ication)|confirm|double-check|make sure|sanity)\b/,
  suite: /\b(suite|all (the )?tests|lint(er|ing)?|format(ter|ting)?|type-?check)\b/,
  commit: /\b(commit(ting)?|push(ing)?|stag(e|ing)|amend|pull request|(the|a) pr)\b/,
  docs: /\b(readme|changelog|docs|documentation|memory|summary|summari[sz]e)\b/,
  done: /\b(done|completed?|finished|committed|pushed|merged)\b/,
  start: /\b(start(ing)?|begin(ning)?|first|before)\b/,
  study: /\b(explor(e|ing)|understand|investigat(e|ing)|examin(e|ing)|read(ing)?|gather|research|codebase)\b/,
  understood:
    /\b(now i (have|understand|see)|picture|enough (context|information)|(have|got) (all|everything))\b/,
  build: /\b(implement(ing|ation)?|execut(e|ing)|work(ing)? through|tasks?|phase|step)\b/,
  next: /(^|[.!:] |\n)(now|next)\b/,
  trouble: /\b(fail(s|ed|ing|ures?)?|errors?|broken|wrong|hmm|actually|but|(does|did|is)n['’]t)\b/,
  cause: /\b(root cause|the (issue|problem|bug|fix|cause) is|found (it|the))\b/,
  wait: /\b(wait(ing)?|poll(ing)?|monitor(ing)?|still running)\b/,
  launch: /\b(launch(ing)?|dispatch(ing)?|spawn(ing)?|parallel|agents?)\b/,
  plan: /\bplan\b/,
  unrelated: /\b(pre-?existing|unrelated)\b/,
  look: /\blet me (check|look|see|find|search)\b/,
  change: /\b(fix|update|add)\b/,
  // A remark with no other label means one thing in English, and nothing in any other language.
  english: /\b(the|let me|i['’]ll|and|this|that|now|with)\b/,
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

export function namesOf<Label extends string>(table: Tally<Label> | Record<Label, RegExp>): Label[] {
  // `Object.keys` forgets the type of its keys.
  return Object.keys(table) as Label[];
}

export function labelsOf<Label extends string>(patterns: Record<Label, RegExp>, slice: string): Label[] {
  const text = slice.toLowerCase();
  return namesOf<Label>(patterns).filter((label) => patterns[label].test(text));
}

/** Shrinks what the tally holds to `share` of it, and adds the latest labels. */
export function fadeInto<Label extends string>(tally: Tally<Label>, share: number, labels: Label[]): void {
  for (const label of namesOf<Label>(tally)) tally[label] = (tally[label] ?? 0) * share;
  for (const label of labels) tally[label] = (tally[label] ?? 0) + 0.5;
}

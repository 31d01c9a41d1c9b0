import { shorten } from '../details';
import type { Item } from '../ledger';
import type { Call, Result } from './evidence';
import { generatedPattern } from './generated';
import { type Advice, type Grounds, offer } from './offer';

/** A tool's result that is in the context. */
interface Output extends Call, Result {
  name: string;
  tokens: number;
  isEdited: boolean;
}

/** Some advice, and the outputs whose tokens it counts. */
type Finding = readonly [advice: Advice[], counted: readonly Output[]];

/** The tokens from which one result is very long. A file is more often needed whole. */
const LONG_TOKENS = 5000;
const LONG_FILE_TOKENS = 10_000;

/** What a narrower read or search is taken to bring. */
const NARROW_TOKENS = 2500;

const MAX_NAMES = 2;

function sum<Thing>(things: readonly Thing[], amountOf: (thing: Thing) => number): number {
  return things.reduce((total, thing) => total + amountOf(thing), 0);
}

function tokensOf(outputs: readonly Output[]): number {
  return sum(outputs, ({ tokens }) => tokens);
}

/** The groups with the most tokens come first. */
function groupBy(outputs: readonly Output[], keyOf: (output: Output) => string | null): [string, Output[]][] {
  const groups = new Map<string, Output[]>();
  for (const output of outputs) {
    const key = keyOf(output);
    if (key !== null) groups.set(key, [...(groups.get(key) ?? []), output]);
  }
  return [...groups].sort(([, a], [, b]) => tokensOf(b) - tokensOf(a));
}

function nameOf({ tool, target }: Item, { kind }: Call, folder: string): string {
  const own = (tool ?? '').replace(/^mcp__(.+?)__/, '$1 ');
  // With its first backtick, a command that starts with a path keeps its start too.
  if (kind === 'shell') return `${shorten(`\`${target}`, folder)}\``;
  return shorten(kind === 'search' ? `${own} ${target}` : target, folder);
}

function outputsOf({ ledger, evidence, figures, folder }: Grounds): Output[] {
  // A host can write a record twice.
  const outputs = new Map<string, Output>();
  for (const item of ledger.largest) {
    const { callId = '', part, size } = item;
    const call = evidence.calls.get(callId);
    const result = evidence.results.get(callId);
    if (!call || !result || outputs.has(callId)) continue;
    const shown = figures.messages?.find(({ id }) => id === part)?.tokens ?? 0;
    // The table's parts are scaled to fit the total, and a character is hardly ever more than a token.
    const tokens = Math.min(
      size * Math.min(1, shown / Math.max(1, ledger.parts[part] ?? 0)),
      result.characters,
    );
    const isEdited = evidence.editedFiles.has(call.path ?? '');
    outputs.set(callId, { ...call, ...result, name: nameOf(item, call, folder), tokens, isEdited });
  }
  return [...outputs.values()];
}

function listOf(names: readonly string[], { words }: Grounds): string {
  const distinct = [...new Set(names)];
  const listed = distinct.slice(0, MAX_NAMES).join(', ');
  return distinct.length > MAX_NAMES ? words.andMore(listed, distinct.length - MAX_NAMES) : listed;
}

/** A rule against reading a file also stops its edits, so none is offered where Claude has edited. */
function generatedFiles(outputs: readonly Output[], grounds: Grounds): Finding[] {
  const { folder, evidence, remedies, words } = grounds;
  const edited = new Set([...evidence.editedFiles.keys()].map((path) => generatedPattern(path, folder)));
  return groupBy(outputs, ({ path }) => path && generatedPattern(path, folder)).flatMap(
    ([pattern, reads]): Finding[] => {
      const paste = edited.has(pattern) ? null : remedies.denyFile(pattern);
      // A look at one built file is no reason to shut the whole folder.
      if (!paste || (pattern.endsWith('*') && tokensOf(reads) < LONG_TOKENS)) return [];
      const lead = words.generated(shorten(pattern.replace(/\*+$/, ''), folder));
      return [[offer(grounds, 'generated-file', tokensOf(reads), lead, paste), reads]];
    },
  );
}

function repeats(outputs: readonly Output[], grounds: Grounds): Finding[] {
  const { words } = grounds;
  const groups = groupBy(outputs, ({ digest }) => digest)
    .map(([, copies]) => copies.slice(1))
    .sort((a, b) => tokensOf(b) - tokensOf(a));
  const names = groups.flatMap((extra) => (extra[0] ? words.times(extra[0].name, extra.length + 1) : []));
  const lead = words.repeated(listOf(names, grounds));
  return [[offer(grounds, 'repeated', tokensOf(groups.flat()), lead, words.repeatedPrompt), groups.flat()]];
}

function longOutputs(outputs: readonly Output[], grounds: Grounds): Finding[] {
  const { words, remedies } = grounds;
  const { paste, limit, preview } = remedies.limitShell;
  const find = (
    long: Output[],
    keptOf: (output: Output) => number,
    lead: (names: string) => string,
    paste: string,
  ): Finding => {
    const names = listOf(
      long.map(({ name }) => name),
      grounds,
    );
    return [offer(grounds, 'long-output', tokensOf(long) - sum(long, keptOf), lead(names), paste), long];
  };
  // What Claude edits or reviews, it needs in full.
  const over = (least: number, wanted: Call['kind']): Output[] =>
    outputs.filter(
      ({ kind, tokens, isEdited, isExcerpt, isDiff }) =>
        kind === wanted && tokens >= least && !isEdited && !isExcerpt && !isDiff,
    );
  const commands = over(LONG_TOKENS, 'shell').filter(({ characters }) => characters > limit);
  return [
    find(commands, ({ tokens, characters }) => (tokens * preview) / characters, words.longShell, paste),
    find(over(LONG_FILE_TOKENS, 'file'), () => NARROW_TOKENS, words.longFile, words.longFilePrompt),
    find(over(LONG_TOKENS, 'search'), () => NARROW_TOKENS, words.longSearch, words.longSearchPrompt),
  ];
}

/** Advice on tools' results. Each rule sees only what those before it have not counted. */
export function adviseOnOutputs(grounds: Grounds): Advice[] {
  let left = outputsOf(grounds);
  return [generatedFiles, repeats, longOutputs].flatMap((rule) => {
    const findings = rule(left, grounds).filter(([advice]) => advice.length > 0);
    left = left.filter((output) => !findings.some(([, counted]) => counted.includes(output)));
    return findings.flatMap(([advice]) => advice);
  });
}

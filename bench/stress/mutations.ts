import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { locales } from '@statusline-kit/config/manage';
import { tryTo } from '@statusline-kit/core/internal';
import { isFields } from 'statusline-kit';
import { stopEnginesOf } from '../processes';
import { bareEnv, hostInput, install, makeRepository, randomFrom, turnText, write } from '../world';
import { faultOf, leftRunning, runAsHost } from './process';

type Random = () => number;

const TEXTS = [
  '',
  ' ',
  '機能/상태',
  '👩‍👩‍👧‍👦🇰🇷',
  'e\u0301\u0301',
  '\x1b[2J\x1b]8;;x\x07',
  'a\nb\r\tc',
  '\u202egnp',
  '\x9b31m',
  '\ud800',
  'x'.repeat(5000),
];
const ODD_VALUES: unknown[] = [...TEXTS, null, true, -1, 0, 0.5, 1e15, 1e308, [], {}, [[]], { length: 1 }];
const LINES = [
  ['model', 'directory', 'git', 'spacer', 'session-name', 'clock'],
  ['cost', 'today', 'tokens', 'cache', 'limits'],
  ['eta', 'todos', 'tools', 'agents'],
];

function pick<T>(choices: readonly T[], random: Random): T {
  const choice = choices[Math.floor(random() * choices.length)];
  if (choice === undefined) throw new Error('Nothing to pick from');
  return choice;
}

/** The value with a share of its parts replaced by odd ones. */
function mutateValue(value: unknown, share: number, random: Random): unknown {
  const mutatePart = (part: unknown): unknown =>
    random() < share ? pick(ODD_VALUES, random) : mutateValue(part, share, random);
  if (Array.isArray(value)) return value.map(mutatePart);
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, mutatePart(part)]));
}

function mutateBytes(original: Buffer, random: Random): Buffer {
  const at = (): number => Math.floor(random() * original.length);
  const kind = random();
  if (kind < 0.25) return original.subarray(0, at());
  if (kind < 0.4) return Buffer.concat([original.subarray(0, at()), original.subarray(at())]);
  const bytes = Buffer.from(original);
  for (let count = 1 + random() * 8; count > 0; count--) bytes[at()] = Math.floor(random() * 256);
  return bytes;
}

/** Lines of JSON, left alone, given odd values, or damaged byte by byte. */
function mutateJson(text: string, share: number, random: Random): Buffer {
  const kind = random();
  if (kind < 0.4) return Buffer.from(text);
  if (kind < 0.5) return mutateBytes(Buffer.from(text), random);
  const lines = text.trim().split('\n');
  return Buffer.from(
    lines.map((line) => `${JSON.stringify(mutateValue(JSON.parse(line), share, random))}\n`).join(''),
  );
}

function someConfig(random: Random): string {
  const text = { use: 'text', text: pick(TEXTS, random), display: { label: pick(TEXTS, random) } };
  const bar = { use: 'context-bar', form: pick(['inline', 'row', 'band'], random) };
  return JSON.stringify({
    style: pick(['plain', 'powerline', 'capsule'], random),
    glyphs: pick(['unicode', 'nerd', 'ascii'], random),
    locale: pick(locales, random),
    lines: [...LINES, [text, bar]],
  });
}

function damageState(state: string, random: Random): void {
  const names = readdirSync(state, { recursive: true, encoding: 'utf8' });
  // The installed copy is the program itself, and not its state.
  for (const name of names.filter((name) => !/^(app|statusline\.)/.test(name) && random() < 0.2)) {
    const file = join(state, name);
    // Engines are at work on these files.
    tryTo(() => writeFileSync(file, mutateBytes(readFileSync(file), random)));
  }
}

/** Runs the installed command on mutated stdin, transcripts, configs and state, and returns what went wrong. */
export async function stressWithMutations(root: string, seed: number, refreshes: number): Promise<string[]> {
  const random = randomFrom(seed);
  const home = join(root, 'home');
  const project = makeRepository(join(root, 'project'), 3);
  const command = install(home, 'export default {};');
  const faults: string[] = [];
  for (let round = 0; round < refreshes; round++) {
    const session = `session-${round % 5}`;
    const window = {
      session,
      project,
      transcript: write(join(root, `${session}.jsonl`), ''),
      startedAt: Date.now() - 90_000,
    };
    const turns =
      turnText(`a${round}`, window.startedAt, 4, random) +
      turnText(`b${round}`, Date.now() - 30_000, 4, random, false);
    writeFileSync(window.transcript, mutateJson(turns, 0.05, random));
    if (round % 3 === 0)
      writeFileSync(join(project, 'statusline.config.json'), mutateJson(someConfig(random), 0.03, random));
    // An engine reads most of its state only as it starts.
    if (random() < 0.15) await stopEnginesOf(home);
    if (random() < 0.3) damageState(join(home, '.claude', 'statusline'), random);

    const input = JSON.stringify({ ...JSON.parse(hostInput(window)), session_name: pick(TEXTS, random) });
    const columns = 5 + Math.floor(random() ** 2 * 200);
    const env = { ...bareEnv(home), COLUMNS: String(columns), COLORTERM: 'truecolor' };
    const ended = await runAsHost({
      command,
      cwd: project,
      env,
      stdin: mutateJson(`${input}\n`, 0.1, random),
    });
    const fault = faultOf(ended, columns);
    if (fault) faults.push(`Refresh ${round}: ${fault}`);
  }
  await stopEnginesOf(home);
  return [...faults, ...(await leftRunning(home))];
}

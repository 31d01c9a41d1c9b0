/** Times the commands that a person types. `edit` needs a terminal, and `add` and `remove` take as long as npm does. */
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Timed, time } from './measure';
import { BIN, bareEnv, randomFrom, turnText, write } from './world';

export const COMMANDS = [
  '--help',
  'install --no-link',
  'init --yes --force',
  'import ccstatusline.json --out imported.json --force',
  'preview',
  'preview latest',
  'context --session session-0',
  'sessions',
  'doctor',
  'stop',
  'trust',
  'create weather',
  'eta learn',
  'eta backtest',
  'eta forget',
  'uninstall',
];

const RUNS = 3;
const TURNS_EACH = 4;

interface Profile {
  home: string;
  transcripts: number;
}

function fill({ home, transcripts }: Profile): void {
  const random = randomFrom(transcripts);
  for (let session = 0; session < transcripts; session++) {
    const startAt = Date.now() - (session + 1) * 3_600_000;
    const turns = Array.from({ length: TURNS_EACH }, (_, turn) =>
      turnText(`${session}-${turn}`, startAt + turn * 600_000, 1 + Math.floor(8 * random()), random),
    );
    write(
      join(home, '.claude', 'projects', `project-${session % 40}`, `session-${session}.jsonl`),
      turns.join(''),
    );
  }
  const widgets = ['model', 'git-branch', 'context-length'].map((type) => ({ id: type, type }));
  write(join(home, 'ccstatusline.json'), JSON.stringify({ version: 3, lines: [widgets] }));
}

export async function* timeCommands(
  commands: readonly string[],
  profile: Profile,
): AsyncGenerator<[string, Timed]> {
  const { home } = profile;
  const run = (...args: string[]): unknown =>
    execFileSync(process.execPath, [BIN, ...args], { env: bareEnv(home) });
  // What each run must not find done by the one before it.
  const undo: Record<string, () => unknown> = {
    'create weather': () =>
      rmSync(join(home, 'statusline-segment-weather'), { recursive: true, force: true }),
    'eta learn': () => run('eta', 'forget'),
    uninstall: () => run('install', '--no-link'),
  };
  fill(profile);
  for (const command of commands) {
    const prepare = (): string => {
      undo[command]?.();
      return '';
    };
    yield [
      command,
      await time({ argv: [process.execPath, BIN, ...command.split(' ')], home, cwd: home, prepare }, RUNS),
    ];
  }
}

/** Windows of the other hosts that run a command. They give no width, so the engine measures the benchmark's terminal. */
import { appendFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as copilot from '../packages/hosts/src/copilot/fixtures/session';
import * as qwen from '../packages/hosts/src/qwen/fixtures/session';
import type { Subject } from './measure';
import { FIVE_SEGMENTS, install, MB, randomFrom, write } from './world';

export interface OtherHost {
  name: string;
  title: string;
  /** Where a session's log is, in a home. */
  logOf(home: string, session: string): string;
  /** A finished turn. */
  turn(at: number, calls: number, resultBytes: number): string;
  /** A prompt, and one more record of its turn. */
  prompt(at: number): string;
  record(at: number): string;
  input(window: { session: string; log: string; cwd: string }): object;
  env(log: string): NodeJS.ProcessEnv;
}

export const OTHER_HOSTS: readonly OtherHost[] = [
  {
    name: 'copilot',
    title: 'Copilot CLI',
    logOf: (home, session) => join(home, '.copilot', 'session-state', session, 'events.jsonl'),
    turn: (at, calls, bytes) => String(new copilot.Log(at).turn(calls, bytes)),
    prompt: (at) => String(new copilot.Log(at).prompt('Go on')),
    record: (at) =>
      String(
        new copilot.Log(at - 1000).call(`call-${at}`, 'view', { path: 'a.ts' }).result(`call-${at}`, 'text'),
      ),
    input: ({ session, log, cwd }) => copilot.inputOf({ folder: dirname(log), cwd }, { session_id: session }),
    env: () => ({}),
  },
  {
    name: 'qwen',
    title: 'Qwen Code',
    logOf: (home, session) => join(home, '.qwen', 'projects', 'bench', 'chats', `${session}.jsonl`),
    turn: (at, calls, bytes) =>
      qwen.linesOf([
        ...qwen.turnOf(at, calls, bytes),
        qwen.reply(at + 1000 * calls + 1000, [{ text: 'Done.' }]),
      ]),
    prompt: (at) => qwen.linesOf([qwen.prompt(at, 'Go on')]),
    record: (at) =>
      qwen.linesOf([
        qwen.reply(at, [qwen.call(`call-${at}`, 'glob', { pattern: '*' })]),
        qwen.result(at, `call-${at}`, 'text'),
      ]),
    input: ({ session, cwd }) => qwen.stdinOf(cwd, 48_000, { session_id: session }),
    env: (log) => ({ QWEN_CODE_PROJECT_DIR: dirname(dirname(log)), QWEN_CODE_MODEL: qwen.MODEL }),
  },
];

export interface HostWindow {
  home: string;
  cwd: string;
  megabytes: number;
  /** A turn runs, and each refresh finds a new call and its result in the log. */
  isWorking: boolean;
}

export function hostSubject(host: OtherHost, { home, cwd, megabytes, isWorking }: HostWindow): Subject {
  const session = 'bench';
  const log = write(host.logOf(home, session), '');
  const random = randomFrom(megabytes);
  for (let left = megabytes * MB; left > 0; ) {
    const text = host.turn(
      Date.now() - 300_000 - left,
      5 + Math.floor(20 * random()),
      Math.floor(12_000 * random()),
    );
    appendFileSync(log, text);
    left -= text.length;
  }
  if (isWorking) appendFileSync(log, host.prompt(Date.now() - 70_000));
  return {
    home,
    cwd,
    argv: ['/bin/sh', '-c', install(home, FIVE_SEGMENTS, host.name)],
    env: { ...host.env(log), COLUMNS: undefined },
    prepare() {
      if (isWorking) appendFileSync(log, host.record(Date.now()));
      return `${JSON.stringify(host.input({ session, log, cwd }))}\n`;
    },
  };
}

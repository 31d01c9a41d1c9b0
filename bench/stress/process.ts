import { execFileSync, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryTo } from '@statusline-kit/core/internal';
import stringWidth from 'string-width';

/** The host keeps four cells of each row. */
const HOST_MARGIN = 4;
/** The only escapes that we write: colours, and links to an address with no control character in it. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the escapes.
const OUR_ESCAPES = /\x1b\[[\d;]*m|\x1b\]8;;[ -~]*(?:\x07|\x1b\\)/g;

export interface Ended {
  /** `null` when it was killed. */
  code: number | null;
  stdout: string;
}

export interface RunRequest {
  command: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  stdin: string | Uint8Array;
  kill?: { signal: NodeJS.Signals; afterMs: number };
}

/** The process may have ended already. */
export function signalTo(pid: number, signal: NodeJS.Signals): void {
  tryTo(() => process.kill(pid, signal));
}

/** Runs a command as the host does: under `sh`, in a process group of its own. */
export function runAsHost({ command, cwd, env, stdin, kill }: RunRequest): Promise<Ended> {
  const child = spawn('/bin/sh', ['-c', command], {
    cwd,
    env,
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const timer = kill && setTimeout(() => signalTo(-Number(child.pid), kill.signal), kill.afterMs);
  let stdout = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    stdout += text;
  });
  child.stdin.on('error', () => {}).end(stdin);
  child.on('exit', () => clearTimeout(timer));
  return new Promise((resolve) => child.on('close', (code) => resolve({ code, stdout })));
}

/** What is wrong with a finished run, or `null`. */
export function faultOf({ code, stdout }: Ended, columns: number): string | null {
  const rows = stdout.replace(OUR_ESCAPES, '').split('\n');
  if (code !== 0) return `exit code ${code}`;
  if (rows.join('').trim() === '') return 'a blank frame';
  if (stdout.includes('statusline failed')) return 'the last-resort frame';
  const unclean = rows.find((row) => /[\p{Cc}\u202a-\u202e\u2066-\u2069]/u.test(row));
  if (unclean) return `a control character in ${JSON.stringify(unclean)}`;
  const wide = rows.find((row) => stringWidth(row) > Math.max(1, columns - HOST_MARGIN));
  return wide ? `a row too wide for ${columns} columns: ${wide}` : null;
}

/** A fault for each process that names `folder` on its command line and does not go in a few seconds. */
export async function leftRunning(folder: string): Promise<string[]> {
  const deadline = Date.now() + 5000;
  for (;;) {
    const all = execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' }).split('\n');
    const left = all.filter((line) => line.includes(folder));
    if (left.length === 0 || Date.now() > deadline) return left.map((line) => `Still running: ${line}`);
    await sleep(200);
  }
}

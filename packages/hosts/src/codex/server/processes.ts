/** Looks at the user's Codex processes. Windows has no quick way to, and gives none. */
import { spawnSync } from 'node:child_process';
import { readFileSync, readlinkSync, statSync } from 'node:fs';
import { type Env, openFiles, terminalOf } from '@statusline-kit/core/internal';

/** A Codex that runs in a terminal. */
export interface CodexWindow {
  pid: number;
  /** It runs our server itself, as it does with `--no-daemon`. */
  isParent: boolean;
  /** When its terminal was last typed in, in epoch milliseconds. */
  typedAt: number;
  /** Where the system tells. */
  cwd: string | null;
  env: Env;
}

const PS_LIMIT_MS = 400;

/** The program, under the name of its package or of its download, with no command that draws no window. */
const WINDOW_COMMAND =
  /^(?:.*?\/)?codex(?:-(?:x86_64|aarch64)[\w-]*)?(?:$|\0(?!(?:e|exec|review|app-server|exec-server|mcp|mcp-server|login|sandbox)(?:\0|$)))/;

function ps(...args: string[]): string {
  return spawnSync('/bin/ps', args, { encoding: 'utf8', timeout: PS_LIMIT_MS }).stdout ?? '';
}

function variablesOf(pairs: string[]): Env {
  return Object.fromEntries(pairs.map((pair) => /^(\w+)=(.*)/s.exec(pair)?.slice(1) ?? []));
}

interface System {
  /** Those whose name starts with `codex`, each with its arguments, which are parted by NUL. */
  processes(): { pid: number; command: string }[];
  parentOf(pid: number): number;
  surroundingsOf(pid: number): Pick<CodexWindow, 'cwd' | 'env'>;
}

/** Empty once the process has ended. */
function procFile(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

const LINUX: System = {
  processes: () =>
    openFiles()
      .list('/proc')
      .filter((pid) => /^\d+$/.test(pid) && procFile(pid, 'comm').startsWith('codex'))
      .map((pid) => ({ pid: Number(pid), command: procFile(pid, 'cmdline') })),
  parentOf: (pid) => Number(/^PPid:\s*(\d+)/m.exec(procFile(pid, 'status'))?.[1]),
  surroundingsOf: (pid) => ({
    cwd: readlinkSync(`/proc/${pid}/cwd`),
    env: variablesOf(procFile(pid, 'environ').split('\0')),
  }),
};

const MAC: System = {
  processes: () =>
    [...ps('-xww', '-o', 'pid=,ucomm=,command=').matchAll(/^ *(\d+) codex\S* +(.*)/gm)].map(
      ([, pid, command = '']) => ({ pid: Number(pid), command: command.replaceAll(' ', '\0') }),
    ),
  parentOf: (pid) => Number(ps('-o', 'ppid=', '-p', String(pid))),
  surroundingsOf: (pid) => ({
    cwd: null,
    env: variablesOf(
      ps('-Eww', '-o', 'command=', '-p', String(pid))
        .trimEnd()
        .split(/ (?=\w+=)/),
    ),
  }),
};

export function codexWindows(): CodexWindow[] {
  if (process.platform === 'win32') return [];
  const system = process.platform === 'linux' ? LINUX : MAC;
  const all = system.processes();
  // The launcher's shell may stand between Codex and us.
  const parent = all.some(({ pid }) => pid === process.ppid) ? process.ppid : system.parentOf(process.ppid);
  return all.flatMap(({ pid, command }) => {
    const terminal = WINDOW_COMMAND.test(command) && terminalOf(pid);
    try {
      if (!terminal) return [];
      return {
        pid,
        isParent: pid === parent,
        typedAt: statSync(terminal).atimeMs,
        ...system.surroundingsOf(pid),
      };
    } catch {
      // It is another user's, or has just ended.
      return [];
    }
  });
}

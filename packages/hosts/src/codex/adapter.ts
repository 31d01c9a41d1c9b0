import { type HostSources, type HostWindow, isAlive } from '@statusline-kit/core/internal';
import type { Adapter } from '../host';
import { parseInput } from '../input/parse';
import { pidIn } from '../pid';
import { inSystemShell } from '../shell';
import { CHARACTERS_PER_TOKEN, compactionAt, PLAIN_WINDOW } from '../window';
import { accountOf } from './account';
import { chosenNumber, compactionPoint, withWindowSize } from './context-window';
import { codexHome, PID_VARIABLE } from './names';
import { inputOf, statusOf } from './snapshot';
import { transcriptFormat } from './transcript/events';
import { findLogs, subagentLogsOf, workingAt } from './transcript/files';

/** Codex indents the line by two cells, and ends its own rows one short of the edge. */
const MARGIN = 3;

/** An agent that was killed leaves its turn open for good. */
const AGENT_SILENCE_MS = 60 * 60_000;

function open(sources: HostSources): HostWindow {
  const { input, env, files, derive } = sources;
  const home = codexHome(env);
  const pid = pidIn(env, PID_VARIABLE);
  const log = input.transcript_path;
  const subagentFiles = (): string[] =>
    log === null ? [] : derive(`subagents ${log}`, (read) => subagentLogsOf(log, read));
  const isAtWork = (file: string): boolean =>
    Date.now() - (derive(`working ${file}`, (read) => workingAt(file, read)) ?? 0) < AGENT_SILENCE_MS;
  return {
    ...PLAIN_WINDOW,
    host: {
      name: 'codex',
      pid,
      configDir: home,
      settings: () => ({}),
      status() {
        const status = statusOf(input);
        // Codex is ready while its agents work, and only an agent's own log tells at once that it has failed.
        return status?.state === 'idle' && subagentFiles().some(isAtWork)
          ? { ...status, state: 'busy' }
          : status;
      },
      isOpen: () => pid !== null && isAlive(pid),
      account: () => accountOf(sources, home),
      compaction() {
        const chosen = derive(`codex compaction ${home}`, (read) =>
          chosenNumber('model_auto_compact_token_limit', env, read),
        );
        return compactionAt((window) => compactionPoint(window, chosen));
      },
      charactersPerToken: () => CHARACTERS_PER_TOKEN,
    },
    cellsOf: (columns) => columns - MARGIN,
    subagentFiles,
    lastWriteOf(threadId) {
      const file = subagentFiles().find((each) => each.includes(threadId));
      return file ? (files.stat(file)?.modifiedAt ?? null) : null;
    },
  };
}

export const adapter: Adapter = {
  parseInput: (rawInput) => parseInput(rawInput, inputOf),
  withoutClock: (rawInput) => rawInput,
  transcript: transcriptFormat,
  maxRows: 3,
  models: { nameOf: (id) => id, isSame: (first, second) => first === second },
  inShell: inSystemShell,
  open,
  completeInputs() {
    const logOf = findLogs();
    return (input, env) => ({ ...withWindowSize(input, env), transcript_path: logOf(input, env) });
  },
  subagentFilesOf: subagentLogsOf,
};

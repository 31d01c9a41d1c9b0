import { type HostSources, type HostWindow, isAlive } from '@statusline-kit/core/internal';
import type { Adapter } from '../host';
import { parseInput } from '../input/parse';
import { pidIn } from '../pid';
import { fieldsOf } from '../records/values';
import { inSystemShell } from '../shell';
import { CHARACTERS_PER_TOKEN, compactionAt, PLAIN_WINDOW } from '../window';
import { accountOf } from './account';
import { chosenNumber, compactionPoint, withWindowSize } from './context-window';
import { logFormat } from './log/events';
import { findLogs, subagentLogsOf, threadNameOf } from './log/files';
import { codexHome, PID_VARIABLE } from './names';
import { inputOf, statusOf } from './snapshot';

/** Codex keeps two cells free on each side of the line. */
const MARGIN = 4;

function open(sources: HostSources): HostWindow {
  const { input, env, files, derive } = sources;
  const home = codexHome(env);
  const pid = pidIn(env, PID_VARIABLE);
  const log = input.transcript_path;
  const subagentFiles = (): string[] =>
    log === null ? [] : derive(`subagents ${log}`, (read) => subagentLogsOf(log, read));
  return {
    ...PLAIN_WINDOW,
    host: {
      name: 'codex',
      pid,
      configDir: home,
      settings: () => ({}),
      status: () => statusOf(input),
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
  transcript: logFormat,
  maxRows: 3,
  models: { nameOf: (id) => id, isSame: (first, second) => first === second },
  inShell: inSystemShell,
  open,
  findTranscripts: findLogs,
  completeInput: withWindowSize,
  subagentFilesOf: subagentLogsOf,
  promptNames: {
    strip: (snapshot) => ({ ...snapshot, thread: { ...fieldsOf(snapshot.thread), name: null } }),
    read: threadNameOf,
  },
};

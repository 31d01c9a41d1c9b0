import { type Fields, fieldAt, type Input } from '@statusline-kit/core';
import { type Env, type HostSources, type HostWindow, isAlive, under } from '@statusline-kit/core/internal';
import { accountId } from '../account';
import type { Adapter } from '../host';
import { parseInput } from '../input/parse';
import { pidIn } from '../pid';
import { inSystemShell } from '../shell';
import { CHARACTERS_PER_TOKEN, compactionAt, PLAIN_WINDOW } from '../window';
import { cellsBeside } from './footer';
import { translate } from './input';
import { logOf, PID_VARIABLE, promptHistoryFile, qwenDir, subagentFilesOf, subagentFolders } from './places';
import { mergedSettings } from './settings';
import { transcriptFormat } from './transcript/events';
import { hasGoal, titleOf, withdrawnAt } from './transcript/tail';

const DEFAULT_COMPACTION_SHARE = 0.85;
/** Room for the summary, and a buffer. */
const COMPACTION_RESERVE = 33_000;

function compactionPoint(window: number, settings: Fields): number {
  const chosen = fieldAt(settings, 'context.autoCompactThreshold');
  const share = typeof chosen === 'number' && chosen > 0 && chosen <= 1 ? chosen : DEFAULT_COMPACTION_SHARE;
  const ceiling = window > COMPACTION_RESERVE ? window - COMPACTION_RESERVE : window;
  return Math.round(Math.min(share * window, ceiling));
}

/** What follows the model's name is a hash of the kind of sign-in and of the endpoint. */
function accountOf(env: Env): string {
  return accountId(['qwen', env.QWEN_CODE_MODEL_IDENTITY?.split('@').at(-1), env.OPENAI_API_KEY]);
}

function open({ input, env, files, derive }: HostSources): HostWindow {
  const { transcript_path: log, session_id: id, cwd } = input;
  const configDir = qwenDir(env);
  const firstProject = env.QWEN_CODE_PROJECT_DIR;
  const pid = pidIn(env, PID_VARIABLE);
  const settings = (): Fields =>
    derive(`settings ${configDir}\0${cwd}`, (read) => mergedSettings(env, cwd, read));

  return {
    ...PLAIN_WINDOW,
    host: {
      name: 'qwen',
      pid,
      configDir,
      settings,
      status() {
        if (log === null || cwd === null) return null;
        const since = derive(`withdrawn ${log}`, (read) =>
          withdrawnAt(log, promptHistoryFile(cwd, env), read),
        );
        return since === null ? null : { state: 'idle', since };
      },
      isOpen: () => pid !== null && env.QWEN_CODE_SESSION_ID === id && isAlive(pid),
      account: () => ({ id: accountOf(env), email: null }),
      compaction: () => compactionAt((window) => compactionPoint(window, settings())),
      charactersPerToken: () => CHARACTERS_PER_TOKEN,
    },
    cellsOf: (columns) =>
      cellsBeside(columns, {
        settings: settings(),
        env,
        hasGoal: () => log !== null && derive(`goal ${log}`, (read) => hasGoal(log, read)),
      }),
    subagentFiles: () =>
      log === null ? [] : derive(`subagents ${log}`, (read) => subagentFilesOf(log, read, firstProject)),
    lastWriteOf(logId) {
      const name = `agent-${logId.replace(/[^\w-]/g, '_')}.jsonl`;
      const folders = log === null ? [] : subagentFolders(log, firstProject);
      return folders.flatMap((folder) => files.stat(under(folder, name))?.modifiedAt ?? [])[0] ?? null;
    },
  };
}

/** Stdin has only the name that the model is shown by, and neither the log nor the title. */
function completeInput(input: Input, env: Env): Input {
  const log = input.transcript_path ?? logOf(input, env);
  return {
    ...input,
    transcript_path: log,
    session_name: log && titleOf(log),
    model: { ...input.model, id: env.QWEN_CODE_MODEL || null },
  };
}

export const adapter: Adapter = {
  parseInput: (rawInput) => parseInput(rawInput, translate),
  withoutClock: (rawInput) => rawInput,
  completeInputs: () => completeInput,
  transcript: transcriptFormat,
  maxRows: 2,
  models: { nameOf: (id) => id, isSame: (first, second) => first === second },
  inShell: inSystemShell,
  open,
  subagentFilesOf,
};

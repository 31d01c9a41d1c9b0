import { type Account, type Compaction, type Fields, fieldAt, type HostStatus } from '@statusline-kit/core';
import { type Env, type HostSources, type HostWindow, isAlive, under } from '@statusline-kit/core/internal';
import { accountId } from '../account';
import type { Adapter } from '../host';
import { parseInput } from '../input/parse';
import { pidIn } from '../pid';
import { countOf, fieldsOf, stringOf, timeOf } from '../records/values';
import { settingsIn } from '../settings/values';
import { inSystemShell } from '../shell';
import { CHARACTERS_PER_TOKEN, compactionAt, PLAIN_WINDOW } from '../window';
import { copilotDir, PID_VARIABLE, settingsFile } from './environment';
import { translate } from './input';
import { transcriptFormat } from './transcript/events';

const COMPACTS_AT = 0.8;

function settingsOf({ env, derive }: HostSources): Fields {
  const file = settingsFile(env);
  return derive(`settings ${file}`, (files) => settingsIn(file, files));
}

/** With a provider of the user's own, requests are not made as the GitHub user. */
function accountOf({ input, env }: HostSources): Account {
  const provider = env.COPILOT_PROVIDER_BASE_URL;
  const login = provider ? null : stringOf(input.username);
  return { id: accountId(['copilot', login, provider, env.COPILOT_PROVIDER_API_KEY]), email: login };
}

/** From there on it writes a summary in the background, while the turn goes on. */
function compactionOf(env: Env): Compaction {
  const chosen = Number(env.COPILOT_BACKGROUND_COMPACTION_THRESHOLD);
  const share = chosen > 0 && chosen <= 1 ? chosen : COMPACTS_AT;
  return compactionAt((window) => Math.floor(window * share));
}

/** When a Copilot last opened this session. */
function openedAtOf({ input, env, derive }: HostSources): number | null {
  const file = under(copilotDir(env), 'open-sessions-state.json');
  const sessions = derive(`sessions ${file}`, (files) => fieldsOf(files.json(file)));
  return timeOf(fieldsOf(sessions[input.session_id ?? '']).openedAt);
}

/**
 * A resumed session's log is not written to until the next prompt, so work that was killed would seem to go on.
 * At any other time the log tells all.
 */
function statusOf(sources: HostSources): HostStatus | null {
  const { input, files } = sources;
  const openedAt = openedAtOf(sources);
  const log = input.transcript_path === null ? null : files.stat(input.transcript_path);
  const isUntouched = log !== null && openedAt !== null && log.modifiedAt < openedAt;
  return isUntouched ? { state: 'idle', since: openedAt, startedAt: openedAt } : null;
}

function open(sources: HostSources): HostWindow {
  const { env } = sources;
  const pid = pidIn(env, PID_VARIABLE);
  const settings = (): Fields => settingsOf(sources);
  return {
    ...PLAIN_WINDOW,
    host: {
      name: 'copilot',
      pid,
      configDir: copilotDir(env),
      settings,
      status: () => statusOf(sources),
      isOpen: () => pid !== null && openedAtOf(sources) !== null && isAlive(pid),
      account: () => accountOf(sources),
      compaction: () => compactionOf(env),
      charactersPerToken: () => CHARACTERS_PER_TOKEN,
    },
    // It has no margin, and pads on the left only.
    cellsOf: (columns) => columns - Math.floor(countOf(fieldAt(settings(), 'statusLine.padding')) ?? 0),
  };
}

/** An id can have its provider before it. */
function nameOf(id: string): string {
  return id.split('/').at(-1) || id;
}

export const adapter: Adapter = {
  parseInput: (rawInput) => parseInput(rawInput, translate),
  withoutClock: (rawInput) => rawInput.replace(/"total_duration_ms":\s*[\d.]+/, ''),
  transcript: transcriptFormat,
  maxRows: Infinity,
  models: { nameOf, isSame: (first, second) => nameOf(first) === nameOf(second) },
  inShell: inSystemShell,
  open,
};

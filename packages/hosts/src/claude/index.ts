import type { KnownHost } from '../host';
import { adapter } from './adapter';
import { PID_VARIABLE } from './environment';
import { claudeDir } from './paths';
import { setup } from './setup';
import { readStatus, statusFile } from './status';

export const claudeCode: KnownHost = {
  name: 'claude',
  title: 'Claude Code',
  pidVariable: PID_VARIABLE,
  sessionField: 'session_id',
  setsColumns: true,
  adapter,
  setup,
  statusOf: ({ pid, sessionId }, env, files) =>
    readStatus(files.json(statusFile(claudeDir(env), pid)), sessionId),
};

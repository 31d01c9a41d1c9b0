import type { KnownHost } from '../host';
import { adapter } from './adapter';
import { PID_VARIABLE } from './environment';
import { setup } from './setup';

export const claudeCode: KnownHost = {
  name: 'claude',
  title: 'Claude Code',
  pidVariable: PID_VARIABLE,
  sessionField: 'session_id',
  setsColumns: true,
  adapter,
  setup,
};

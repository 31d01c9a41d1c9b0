import type { KnownHost } from '../host';
import { adapter } from './adapter';
import { PID_VARIABLE } from './environment';
import { setup } from './setup';

export const copilot: KnownHost = {
  name: 'copilot',
  title: 'Copilot CLI',
  pidVariable: PID_VARIABLE,
  sessionField: 'session_id',
  setsColumns: false,
  adapter,
  setup,
};

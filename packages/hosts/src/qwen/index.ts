import type { KnownHost } from '../host';
import { adapter } from './adapter';
import { PID_VARIABLE } from './places';
import { setup } from './setup';

export const qwenCode: KnownHost = {
  name: 'qwen',
  title: 'Qwen Code',
  pidVariable: PID_VARIABLE,
  sessionField: 'session_id',
  setsColumns: false,
  adapter,
  setup,
};

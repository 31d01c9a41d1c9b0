import type { KnownHost } from '../host';
import { adapter } from './adapter';
import { PID_VARIABLE, qwenDir } from './places';
import { setup } from './setup';

export const qwenCode: KnownHost = {
  name: 'qwen',
  title: 'Qwen Code',
  pidVariable: PID_VARIABLE,
  homeOf: qwenDir,
  sessionField: 'session_id',
  setsColumns: false,
  adapter,
  setup,
};

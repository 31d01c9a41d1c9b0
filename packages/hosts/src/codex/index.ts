import type { KnownHost } from '../host';
import { adapter } from './adapter';
import { PID_VARIABLE } from './names';
import { setup } from './setup';

export const codex: KnownHost = {
  name: 'codex',
  title: 'Codex',
  pidVariable: PID_VARIABLE,
  sessionField: 'thread.id',
  setsColumns: false,
  adapter,
  setup,
  serve: async (draw) => (await import('./server/serve')).serve(draw),
};

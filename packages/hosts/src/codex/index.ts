import type { KnownHost } from '../host';
import { adapter } from './adapter';
import { PID_VARIABLE } from './names';
import { serve } from './server/serve';
import { setup } from './setup';

export const codex: KnownHost = {
  name: 'codex',
  title: 'Codex',
  pidVariable: PID_VARIABLE,
  sessionField: 'thread.id',
  setsColumns: false,
  adapter,
  setup,
  // Merely naming it here would load its bundle.
  serve: (draw) => serve(draw),
};

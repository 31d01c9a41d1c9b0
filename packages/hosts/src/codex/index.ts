import type { KnownHost } from '../host';
import { fieldsOf } from '../records/values';
import { adapter } from './adapter';
import { threadNameOf } from './log/files';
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
  promptNames: {
    strip: (snapshot) => ({ ...snapshot, thread: { ...fieldsOf(snapshot.thread), name: null } }),
    read: threadNameOf,
  },
  serve: async (draw) => (await import('./server/serve')).serve(draw),
};

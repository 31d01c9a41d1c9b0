import type { KnownHost } from '../host';
import { fieldsOf } from '../records/values';
import { adapter } from './adapter';
import { codexHome, PID_VARIABLE } from './names';
import { setup } from './setup';
import { threadNameOf } from './transcript/files';

export const codex: KnownHost = {
  name: 'codex',
  title: 'Codex',
  pidVariable: PID_VARIABLE,
  homeOf: codexHome,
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

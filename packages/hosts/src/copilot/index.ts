import type { KnownHost } from '../host';
import { adapter } from './adapter';
import { copilotDir, PID_VARIABLE } from './environment';
import { readSessionName } from './session-name';
import { setup } from './setup';

export const copilot: KnownHost = {
  name: 'copilot',
  title: 'Copilot CLI',
  pidVariable: PID_VARIABLE,
  homeOf: copilotDir,
  sessionField: 'session_id',
  setsColumns: false,
  adapter,
  setup,
  promptNames: {
    strip: (fields) => ({ ...fields, session_name: null }),
    read: ({ transcript }, files) => readSessionName(transcript, files),
  },
};

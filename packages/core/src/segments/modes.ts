import { join } from 'node:path';
import type { Content } from '../api/content';
import type { Context } from '../api/context';
import { fieldAt } from '../api/fields';
import { defineSegment } from '../api/segment';

interface ModesData {
  sandbox: boolean;
  voice: boolean;
  /** `null` on a host that writes no status file. */
  remote: boolean | null;
}

const MODES = ['sandbox', 'voice', 'remote'] as const;

function isRemote({ env, files, host }: Context): boolean | null {
  const status = files.json(join(host.configDir, 'sessions', `${Number(env.CLAUDE_PID)}.json`));
  return status === undefined ? null : Boolean(fieldAt(status, 'bridgeSessionId'));
}

/** Which of the sandbox, voice input and remote control are on: `sandbox voice`. */
export const modes = defineSegment({
  name: 'modes',
  description: 'Whether the sandbox, voice and remote control are on',
  defaults: {},
  fields: {
    sandbox: 'Whether the settings turn the sandbox on',
    voice: 'Whether the settings turn voice input on',
    remote: 'Whether remote control is connected',
  },
  priority: 35,
  load(context): ModesData {
    const settings = context.host.settings();
    return {
      sandbox: fieldAt(settings, 'sandbox.enabled') === true,
      voice: (fieldAt(settings, 'voice.enabled') ?? settings.voiceEnabled) === true,
      remote: isRemote(context),
    };
  },
  render: ({ data, words }): Content => ({
    text: MODES.filter((mode) => data[mode])
      .map((mode) => words.modes.names[mode])
      .join(' '),
    role: 'accent',
  }),
});

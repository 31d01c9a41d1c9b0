import { type Content, defineSegment, fieldAt } from '@statusline-kit/core';

const WORDS = { names: { sandbox: 'sandbox', voice: 'voice', remote: 'remote' } };

interface ModesData {
  sandbox: boolean;
  voice: boolean;
  /** `null` on a host that writes no status file. */
  remote: boolean | null;
}

const MODES = ['sandbox', 'voice', 'remote'] as const;

/** Which of the sandbox, voice input and remote control are on: `sandbox voice`. */
export const modes = defineSegment({
  name: 'modes',
  description: 'Whether the sandbox, voice and remote control are on',
  keywords: ['sandbox', 'voice', 'remote'],
  defaults: {},
  fields: {
    sandbox: 'Whether the settings turn the sandbox on',
    voice: 'Whether the settings turn voice input on',
    remote: 'Whether remote control is connected',
  },
  priority: 35,
  words: WORDS,
  pure: true,
  load({ host }): ModesData {
    const [settings, status] = [host.settings(), host.status()];
    return {
      sandbox: fieldAt(settings, 'sandbox.enabled') === true,
      voice: (fieldAt(settings, 'voice.enabled') ?? settings.voiceEnabled) === true,
      remote: status && status.isRemote === true,
    };
  },
  render: ({ data, words }): Content => ({
    text: MODES.filter((mode) => data[mode])
      .map((mode) => words.names[mode])
      .join(' '),
    role: 'accent',
  }),
});

import { fieldAt } from '@statusline-kit/core';
import type { Setup } from '../host';
import { commandSetting } from '../settings/command';
import { parseSettings } from '../settings/values';
import { checkSettings } from './settings/check';
import { userSettingsFile } from './settings/places';
import { syntax } from './settings/syntax';
import { hostShell } from './shell';

const envIn = (text: string): unknown => fieldAt(parseSettings(text), 'env');

export const setup: Setup = {
  settingsFile: userSettingsFile,
  syntax,
  statusLine: (installing) => commandSetting(installing, hostShell(installing.env, envIn(installing.text))),
  afterInstall: ['Claude Code shows it with no restart.'],
  check: checkSettings,
  addedEnv: envIn,
  sampleInput: (session) => session,
};

import { fieldAt } from '@statusline-kit/core';
import { type HostSources, homeDir, under } from '@statusline-kit/core/internal';
import { claudeDir } from './paths';

/** The little that we use of `.claude.json`. */
export interface GlobalConfig {
  email: unknown;
  accountIds: unknown[];
  autoCompacts: boolean;
}

export function globalConfigOf({ env, derive }: HostSources): GlobalConfig {
  const file = under(env.CLAUDE_CONFIG_DIR ? claudeDir(env) : homeDir(env), '.claude.json');
  return derive(`global ${file}`, (files) => {
    const config = files.json(file);
    return {
      email: fieldAt(config, 'oauthAccount.emailAddress'),
      accountIds: [
        fieldAt(config, 'oauthAccount.accountUuid'),
        fieldAt(config, 'oauthAccount.organizationUuid'),
      ],
      autoCompacts: fieldAt(config, 'autoCompactEnabled') !== false,
    };
  });
}

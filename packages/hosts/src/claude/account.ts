import type { Account } from '@statusline-kit/core';
import type { HostSources } from '@statusline-kit/core/internal';
import { accountId } from '../account';
import { globalConfigOf } from './global-config';

/** With any of these, Claude Code does not use the account that is signed in. */
const OTHER_CREDENTIALS = [
  'ANTHROPIC_AUTH_TOKEN',
  'CLAUDE_CODE_OAUTH_TOKEN',
  'CLAUDE_CODE_USE_BEDROCK',
  'CLAUDE_CODE_USE_VERTEX',
  'CLAUDE_CODE_USE_FOUNDRY',
];

export function accountOf(sources: HostSources): Account {
  const { env } = sources;
  const { email, accountIds: ids } = globalConfigOf(sources);
  const others = OTHER_CREDENTIALS.map((name) => env[name] ?? '').filter(
    (value) => !/^(0|false|)$/i.test(value),
  );
  const identity = [email, ids, others, env.ANTHROPIC_API_KEY, env.ANTHROPIC_BASE_URL];
  return {
    id: accountId(identity),
    email: others.length === 0 && typeof email === 'string' && email ? email : null,
  };
}

import { createHash } from 'node:crypto';
import type { Account, Env } from '../api/context';
import { fieldAt } from '../api/fields';
import type { Derive } from '../state/derive';
import { claudeDir, homeDir, under } from '../state/paths';

/** With any of these, Claude Code does not use the account that is signed in. */
const OTHER_CREDENTIALS = [
  'ANTHROPIC_AUTH_TOKEN',
  'CLAUDE_CODE_OAUTH_TOKEN',
  'CLAUDE_CODE_USE_BEDROCK',
  'CLAUDE_CODE_USE_VERTEX',
  'CLAUDE_CODE_USE_FOUNDRY',
];

export function accountOf(env: Env, derive: Derive): Account {
  const file = under(env.CLAUDE_CONFIG_DIR ? claudeDir(env) : homeDir(env), '.claude.json');
  const [email, ...ids] = derive(`account ${file}`, (files) => {
    const signedIn = fieldAt(files.json(file), 'oauthAccount');
    return ['emailAddress', 'accountUuid', 'organizationUuid'].map((key) => fieldAt(signedIn, key));
  });
  const others = OTHER_CREDENTIALS.map((name) => env[name] ?? '').filter(
    (value) => !/^(0|false|)$/i.test(value),
  );
  const identity = [email, ids, others, env.ANTHROPIC_API_KEY, env.ANTHROPIC_BASE_URL];
  return {
    id: createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 16),
    email: others.length === 0 && typeof email === 'string' && email ? email : null,
  };
}

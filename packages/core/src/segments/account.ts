import { join } from 'node:path';
import type { Content } from '../api/content';
import { fieldAt } from '../api/fields';
import { defineSegment } from '../api/segment';
import { homeDir } from '../state/paths';

interface AccountData {
  email: string;
}

/** The host's file can hold megabytes of other things, so it is not read at each refresh. */
const TTL_MS = 30_000;

/** The account that Claude Code is signed in to: `ada@example.com`. */
export const account = defineSegment({
  name: 'account',
  description: 'The email of the Claude account in use',
  defaults: {},
  fields: { email: "The account's email" },
  priority: 25,
  ttlMs: TTL_MS,
  load: ({ cache, env, files, host, ttlMs }): Promise<AccountData | null> =>
    cache('account', { ttlMs }, () => {
      const folder = env.CLAUDE_CONFIG_DIR ? host.configDir : homeDir(env);
      const email = fieldAt(files.json(join(folder, '.claude.json')), 'oauthAccount.emailAddress');
      return typeof email === 'string' && email ? { email } : null;
    }),
  value: ({ data }): string => data.email,
  render: ({ data: { email } }): Content => ({ forms: [email, email.split('@')[0]] }),
});

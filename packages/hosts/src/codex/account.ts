import type { Account } from '@statusline-kit/core';
import { type HostSources, under } from '@statusline-kit/core/internal';
import { accountId } from '../account';
import { fieldsIn, fieldsOf, stringOf } from '../records/values';

/** A sign-in that Codex keeps in the system's keyring is known only by its folder. */
export function accountOf({ input, derive }: HostSources, home: string): Account {
  const provider = stringOf(input.model.provider) ?? 'openai';
  // Other providers make no use of the sign-in.
  if (provider !== 'openai') return { id: accountId(['codex', home, provider]), email: null };
  return derive(`codex account ${home}`, (files) => {
    const { tokens, OPENAI_API_KEY: key } = fieldsOf(files.json(under(home, 'auth.json')));
    const { account_id: id, id_token: token } = fieldsOf(tokens);
    const claims = Buffer.from(stringOf(token)?.split('.')[1] ?? '', 'base64url').toString();
    const email = stringOf(fieldsIn(claims).email);
    return { id: accountId(['codex', id ?? key ?? home, email]), email };
  });
}

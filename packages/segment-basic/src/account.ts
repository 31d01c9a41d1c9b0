import { type Content, defineSegment } from '@statusline-kit/core';

interface AccountData {
  email: string;
}

/** The account that Claude Code is signed in to: `ada@example.com`. */
export const account = defineSegment({
  name: 'account',
  description: 'The email of the Claude account in use',
  keywords: ['email', 'user', 'login', 'plan', 'subscription'],
  defaults: {},
  fields: { email: "The account's email" },
  priority: 25,
  pure: true,
  load({ host }): AccountData | null {
    const { email } = host.account();
    return email === null ? null : { email };
  },
  value: ({ data }): string => data.email,
  render: ({ data: { email } }): Content => ({ forms: [email, email.split('@')[0]] }),
});

import { createHash } from 'node:crypto';

/** An account's id. It tells nothing of the sign-in, the keys and the endpoint that it is made from. */
export function accountId(identity: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 16);
}

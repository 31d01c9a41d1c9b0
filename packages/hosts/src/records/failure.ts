/** Why a turn ended in an error, in a few words of ours. None of the message is kept, since a server wrote it. */

export type Cause =
  'no credit' | 'plan limit' | 'rate limit' | 'sign-in needed' | 'overloaded' | 'context too long';

/** How a host's errors show each cause. The first that matches counts. */
export type Signs = readonly (readonly [cause: Cause, sign: RegExp])[];

const READ_CHARACTERS = 300;

/** A sign is looked for in the host's kind of error, a space, and the start of the message. */
export function causeOf(
  signs: Signs,
  error: { kind: string | null; message: string; status: number | null },
): string {
  const text = `${error.kind} ${error.message.slice(0, READ_CHARACTERS)}`;
  const known = signs.find(([, sign]) => sign.test(text));
  return known?.[0] ?? (error.status ? `API error ${error.status}` : 'API error');
}

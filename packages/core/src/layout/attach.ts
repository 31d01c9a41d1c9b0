import type { Display } from '../api/segment';

/** The members of a line that stay when only `isShown` ones can: an attached one goes with what it is attached to. */
export function withAttached<Member extends Pick<Display, 'attach'>>(
  line: readonly Member[],
  isShown: (member: Member) => boolean,
): Member[] {
  const stands = (member: Member): boolean => !member.attach && isShown(member);
  const hasAnchor = (others: Member[]): boolean => {
    const anchor = others.find(({ attach }) => !attach);
    return anchor !== undefined && isShown(anchor);
  };
  return line.filter((member, at) => {
    if (!isShown(member)) return false;
    if (!member.attach) return true;
    const [before, after] = [line.slice(0, at), line.slice(at + 1)];
    if (member.attach !== 'between') return hasAnchor(member.attach === 'next' ? after : before.reverse());
    // Of several dividers in a row, the last stays.
    const next = after.find((other) => stands(other) || other.attach === 'between');
    return before.some(stands) && next !== undefined && stands(next);
  });
}

/** Setting a segment's options and the config's own keys. */

import type { Value } from '@statusline-kit/config/manage';
import { mayBeReplaced, segmentAt } from './entries';
import { entryAt, type Place, withText } from './rows';
import { commentsWithin } from './syntax/comments';
import { print, printEntry } from './syntax/print';
import { at, splice, textOf } from './syntax/text';
import { memberNamed, plainValue, Refusal, type Source } from './syntax/tree';
import { type Path, SET_BY_CODE, setIn, wouldEmpty } from './syntax/values';

/** Turns `git()` into `git({})`, and `git` into `{ use: git }`. */
function openOptions(source: Source, place: Place): Source {
  const { list, member } = entryAt(source, place);
  const { value } = member;
  if (value.kind === 'call') return withText(source, splice(source.text, at(value.inner.start, '{}')));
  const use = plainValue(value) ?? null;
  const put = list.isBlock ? printEntry(source, 'use', use) : print(source, { use });
  return withText(source, splice(source.text, { ...value, put }));
}

/** Turns `{ use: git }` back into `git`. */
function closeOptions(source: Source, place: Place): Source {
  const { member } = entryAt(source, place);
  const { value } = member;
  const [use, ...others] = value.kind === 'map' ? value.members : [];
  if (!use || others.length > 0 || commentsWithin(source, member).length > 0) return source;
  return withText(source, splice(source.text, { ...value, put: textOf(source.text, use.value) }));
}

export function setOption(source: Source, place: Place, path: Path, value: Value | undefined): Source {
  const seat = entryAt(source, place);
  const segment = segmentAt(source, seat);
  if (!segment) throw new Refusal(SET_BY_CODE);
  const { options } = segment;
  if (!options)
    return value === undefined ? source : setOption(openOptions(source, place), place, path, value);

  // Done first in any case, for its refusal to remove code.
  const changed = withText(source, setIn(source, options, path, value));
  if (value !== undefined) return changed;
  const call = seat.member.value;
  if (call.kind !== 'call') return closeOptions(changed, place);
  const isLast = call.inner.start === options.start && wouldEmpty(source, options, path);
  const comma = /^\s*,/.exec(source.text.slice(call.inner.end))?.[0].length ?? 0;
  return isLast
    ? withText(source, splice(source.text, { start: call.inner.start, end: call.inner.end + comma }))
    : changed;
}

export function setSetting(source: Source, path: Path, value: Value | undefined): Source {
  const { members } = source.root;
  const member = memberNamed(source.root, String(path[0]));
  const lastSpread = members.findLastIndex(({ isSpread }) => isSpread);
  const mayComeFromCode = members.some((each) => each.isSpread && each.value.kind !== 'preset');
  // Setting one part would hide the other parts of what a spread gives.
  if (member ? mayBeReplaced(source, member) : mayComeFromCode && path.length > 1)
    throw new Refusal(SET_BY_CODE);
  // Settings read best above the rows.
  const lines = members.findLastIndex(({ key }) => key === 'lines');
  return withText(
    source,
    setIn(source, source.root, path, value, lines > lastSpread ? lines : members.length),
  );
}

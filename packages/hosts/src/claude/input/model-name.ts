import type { Input } from '@statusline-kit/core';

/** A provider's prefix or path, or a snapshot's date, as in `us.anthropic.claude-…` and `claude-…@20250929`. */
const PROVIDER_ID = /^(?=\S+$)(?:arn:|.*anthropic[./]|.*\/models\/|.*claude-.*[-@]20\d{6})/i;
/** `claude-opus-4-6`, and the older order `claude-3-5-sonnet`. */
const CLAUDE_ID = /claude-(?:([a-z]+)-(\d{1,2}(?:[-.]\d{1,2})?)(?!\d)|(\d(?:[-.]\d)?)-([a-z]+))/i;
const MAX_ID_LENGTH = 300;

function claudeNameOf(id: string): string | null {
  const [, newFamily, newVersion, oldVersion, oldFamily] = CLAUDE_ID.exec(id) ?? [];
  const [family, version] = [newFamily ?? oldFamily, newVersion ?? oldVersion];
  if (!family || !version) return null;
  const note = /\[1m\]$/i.test(id) ? ' (1M context)' : '';
  return `${family.charAt(0).toUpperCase()}${family.slice(1)} ${version.replace('-', '.')}${note}`;
}

/** Behind a cloud provider, the host gives the provider's id as the name too. */
export function displayNameOf({ id, display_name: name }: Input['model']): string | null {
  const shown = name ?? id;
  if (shown === null || shown.length > MAX_ID_LENGTH || !PROVIDER_ID.test(shown)) return name;
  // An inference profile's id names no model. Its last part at least tells one profile from another.
  return claudeNameOf(shown) ?? claudeNameOf(id ?? '') ?? (shown.split('/').at(-1) || shown);
}

/** What to call the model that a reply names. */
export function nameOfModel(id: string): string {
  const bounded = id.slice(0, MAX_ID_LENGTH);
  return claudeNameOf(bounded) ?? (bounded.split('/').at(-1) || bounded);
}

/** One model has many ids: with a date, a provider's prefix, or the size of its context window. */
export function isSameModel(first: string, second: string): boolean {
  const plain = (id: string): string => nameOfModel(id.replace(/\[\w*\]$/, '')).toLowerCase();
  return first === second || plain(first) === plain(second);
}

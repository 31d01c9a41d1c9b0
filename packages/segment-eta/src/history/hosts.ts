/** Agents work at different paces, so each host has a history of its own. They share one store. */
import type { Store } from '@statusline-kit/core';

/** Its keys have no prefix. */
const USUAL_HOST = 'claude';
const PREFIX = /^on-([a-z]+)-/;

function hostOf(key: string): string {
  return PREFIX.exec(key)?.[1] ?? USUAL_HOST;
}

export function withoutHost(key: string): string {
  return key.replace(PREFIX, '');
}

/** One host's part of the store. */
export function historyIn(store: Store, host = USUAL_HOST): Store {
  const prefix = host === USUAL_HOST ? '' : `on-${host}-`;
  return {
    get: (key) => store.get(prefix + key),
    set: (key, value) => store.set(prefix + key, value),
    append: (key, entries) => store.append(prefix + key, entries),
    entries: (key, onUnreadable) => store.entries(prefix + key, onUnreadable),
    delete: (key) => store.delete(prefix + key),
    keys: () => store.keys().flatMap((key) => (hostOf(key) === host ? withoutHost(key) : [])),
  };
}

export function allHistories(store: Store): Store[] {
  return [...new Set(store.keys().map(hostOf))].map((host) => historyIn(store, host));
}

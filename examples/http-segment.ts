// Shows what a service says of itself, such as { "status": "ok" }. Set HEALTH_URL, or give `health` a `url`.
// The frame never waits for the network, and a service that is down is asked less and less often.
import { defineConfig, defineSegment, isFields, model } from 'statusline-kit';

const LONGEST_PAUSE_MS = 15 * 60_000;

async function fetchStatus(url: string, timeoutMs: number): Promise<string> {
  // The limit covers the body too, so a reply that stalls halfway ends as well.
  const response = await fetch(url, { signal: AbortSignal.timeout(timeoutMs) });
  const text = await response.text();
  const body: unknown = response.ok ? JSON.parse(text) : null;
  if (isFields(body) && typeof body.status === 'string') return body.status;
  throw new Error(`${url} answered ${response.status}, with no status`);
}

/** What the store holds is `unknown`, since anyone can edit the file. */
function backOffOf(saved: unknown): { failures: number; retryAt: number } {
  const { failures, retryAt } = isFields(saved) ? saved : { failures: 0, retryAt: 0 };
  return { failures: Number(failures) || 0, retryAt: Number(retryAt) || 0 };
}

export const health = defineSegment({
  name: 'health',
  defaults: { url: '', everyMs: 30_000, timeoutMs: 2000 },
  load({ cache, now, options: { url, everyMs, timeoutMs }, store }) {
    if (!url) return null;
    return cache('status', { ttlMs: everyMs, fallback: null }, async () => {
      // The store is shared by all windows, so they back off together.
      const { failures, retryAt } = backOffOf(store.get(url));
      if (now < retryAt) return { status: null };
      try {
        const status = await fetchStatus(url, timeoutMs);
        store.delete(url);
        return { status };
      } catch {
        const pauseMs = Math.min(everyMs * 2 ** (failures + 1), LONGEST_PAUSE_MS);
        store.set(url, { failures: failures + 1, retryAt: now + pauseMs });
        // The last answer would be a guess by now.
        return { status: null };
      }
    });
  },
  render: ({ data: { status } }) =>
    status === null
      ? { text: 'service unreachable', role: 'muted' }
      : { text: `service ${status}`, role: status === 'ok' ? 'ok' : 'danger' },
});

export default defineConfig({
  lines: [[model(), health({ url: process.env.HEALTH_URL ?? '' })]],
});

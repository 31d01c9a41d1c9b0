import { defineSegment } from 'statusline-kit';

const MINUTE_MS = 60_000;

/** The time since the last commit. */
export default defineSegment({
  name: 'last-commit',
  apiVersion: 1,
  priority: 30,
  defaults: {
    /** After this many minutes without a commit, the time is drawn as a warning. */
    warnAfterMinutes: 60,
  },
  schema: { warnAfterMinutes: { type: 'number', minimum: 0 } },

  load: ({ cache, exec }) =>
    cache('commit', { ttlMs: 10_000 }, async () => {
      const { stdout, code } = await exec('git', ['log', '-1', '--no-show-signature', '--format=%ct']);
      const seconds = Number.parseInt(stdout, 10);
      return code === 0 && seconds > 0 ? { committedAt: seconds * 1000 } : null;
    }),

  value: ({ data, now }) => Math.floor((now - data.committedAt) / MINUTE_MS),

  // The data is a moment, not an age, so the text stays right however long the data is cached.
  render({ data, now, options, format, localize }) {
    const ageMs = Math.max(0, now - data.committedAt);
    const age = format.duration(ageMs, { smallest: 'minute' });
    const role = ageMs > options.warnAfterMinutes * MINUTE_MS ? 'warning' : 'muted';
    const sentence = localize({ en: `committed ${age} ago`, ko: `${age} 전 커밋` });
    return { forms: [sentence, age].map((text) => ({ text, role })) };
  },
});

// Searching a large repository takes seconds. With `cache` it happens in the background, once a minute.
import { defineConfig, defineSegment, model } from 'statusline-kit';

const markers = defineSegment({
  name: 'markers',
  defaults: { word: 'FIXME' },
  load: ({ cache, exec, options }) =>
    // With a fallback, even the first frame does not wait.
    cache('count', { ttlMs: 60_000, fallback: null }, async () => {
      const { stdout, code } = await exec('git', ['grep', '-I', '-h', '--count', '-F', '-e', options.word]);
      // git exits with 1 when nothing matches, and with more outside a repository.
      if (code !== 0) return null;
      return { count: stdout.split('\n').reduce((sum, line) => sum + Number(line), 0) };
    }),
  value: ({ data }) => data.count,
  render: ({ data, options, format }) => `${format.count(data.count)} ${options.word}`,
});

export default defineConfig({
  lines: [[model(), markers({ display: { thresholds: [{ atLeast: 20, role: 'warning' }] } })]],
});

// How many tool calls have failed in this turn. Each refresh reads only the transcript's new lines.
import { defineConfig, defineReducer, defineSegment, model } from 'statusline-kit';

const results = defineReducer({
  name: 'results',
  version: 1,
  scope: 'turn',
  initial: () => ({ all: 0, failed: 0 }),
  step(state, event) {
    if (event.type !== 'tool-result' || event.rejected) return state;
    return { all: state.all + 1, failed: state.failed + (event.failed ? 1 : 0) };
  },
});

const failures = defineSegment({
  name: 'failures',
  async load({ transcript }) {
    const { state, partial } = await transcript.reduce(results);
    // A partial count is not the turn's count, so it is not shown.
    return partial || state.failed === 0 ? null : state;
  },
  render: ({ data }) => ({ text: `${data.failed} of ${data.all} calls failed`, role: 'warning' }),
});

export default defineConfig({
  lines: [[model(), failures()]],
});

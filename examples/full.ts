// A theme, right alignment, priorities, conditions and thresholds.
import {
  agents,
  contextBar,
  cost,
  defineConfig,
  directory,
  eta,
  git,
  limits,
  model,
  spacer,
  text,
  todos,
  tokens,
  tools,
} from 'statusline-kit';

const fastMode = text({
  text: 'fast',
  when: ({ input }) => input.fast_mode,
  display: { style: { role: 'warning', bold: true } },
});

const spending = [
  // In a narrow window, the lowest priority shrinks and leaves first.
  tokens({ priority: 10 }),
  cost({
    display: {
      thresholds: [
        { atLeast: 5, role: 'warning' },
        { atLeast: 20, role: 'danger' },
      ],
    },
  }),
];

export default defineConfig({
  theme: 'catppuccin',
  separator: ' │ ',
  budgetMs: 250,
  lines: [
    [model({ priority: 90 }), fastMode, directory(), git(), spacer(), spending],
    [eta(), todos(), tools(), agents()],
    [contextBar(), limits({ when: { atLeast: 50 } })],
  ],
});

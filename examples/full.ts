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

const longContext = text({
  text: 'over 200k',
  when: ({ input }) => input.exceeds_200k_tokens,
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
    [model({ priority: 90 }), longContext, directory(), git(), spacer(), spending],
    [eta(), todos(), tools(), agents()],
    [contextBar(), limits({ when: { atLeast: 50 } })],
  ],
});

// One row, with every option at its default.
import { cost, defineConfig, git, model } from 'statusline-kit';

export default defineConfig({
  lines: [[model(), git(), cost()]],
});

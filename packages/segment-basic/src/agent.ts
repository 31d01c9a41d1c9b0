import { type Content, defineSegment } from '@statusline-kit/core';
import { labelledName } from './labelled-name';

const WORDS = { label: 'agent' };

/** The agent that the session was started as, with `claude --agent`. */
export const agent = defineSegment({
  name: 'agent',
  description: 'The agent that the session was started as',
  keywords: ['persona'],
  defaults: {},
  priority: 45,
  words: WORDS,
  pure: true,
  value: ({ input }): string | null => input.agent.name,
  render(view): Content {
    const { name } = view.input.agent;
    return name && labelledName(view.words.label, name, view);
  },
});

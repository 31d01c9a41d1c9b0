import type { Content } from '../api/content';
import { defineSegment } from '../api/segment';
import { labelledName } from './labelled-name';

/** The agent that the session was started as, with `claude --agent`. */
export const agent = defineSegment({
  name: 'agent',
  description: 'The agent that the session was started as',
  defaults: {},
  priority: 45,
  value: ({ input }): string | null => input.agent.name,
  render(view): Content {
    const { name } = view.input.agent;
    return name && labelledName(view.words.agent.label, name, view);
  },
});

import { type Content, defineReducer, defineSegment, type TranscriptEvent } from '@statusline-kit/core';

const WORDS = { label: 'skills' };

export type SkillsOptions = {
  max: number;
};

interface SkillsState {
  /** How many times a skill was used. */
  count: number;
  /** Each skill once, latest first. */
  names: string[];
}

interface SkillsData extends SkillsState {
  last: string | null;
}

const defaults: SkillsOptions = { max: 3 };

const MAX_NAMES = 50;
const MAX_NAME_LENGTH = 80;

function skillOf(event: TranscriptEvent): unknown {
  if (event.type === 'turn-start') return event.command;
  return event.type === 'tool-call' && event.kind === 'skill' ? event.input.skill : null;
}

const reducer = defineReducer<SkillsState>({
  name: 'skills',
  version: 1,
  scope: 'session',
  initial: () => ({ count: 0, names: [] }),
  step(state, event) {
    const skill = skillOf(event);
    if (typeof skill !== 'string' || !skill) return state;
    const name = skill.slice(0, MAX_NAME_LENGTH);
    return { count: state.count + 1, names: [...new Set([name, ...state.names])].slice(0, MAX_NAMES) };
  },
});

/** The skills and custom commands that the session has used, latest first: `skills review, commit`. */
export const skills = defineSegment({
  name: 'skills',
  description: 'The skills and slash commands used in the session',
  keywords: ['commands'],
  defaults,
  schema: { max: { type: 'integer', minimum: 0, description: 'The most skills to name; 0 for all.' } },
  fields: {
    last: 'The latest skill',
    names: 'The skills, latest first',
    count: 'How many times one was used',
  },
  priority: 25,
  words: WORDS,
  pure: true,
  async load({ transcript, options }): Promise<SkillsData | null> {
    const { state, partial } = await transcript.reduce(reducer);
    if (partial) return null;
    const { count, names } = state;
    return { count, last: names[0] ?? null, names: names.slice(0, options.max || MAX_NAMES) };
  },
  value: ({ data }): number => data.count,
  render({ data: { names, last }, words }): Content {
    const label = { text: `${words.label} `, role: 'muted' } as const;
    return last && { forms: [[label, names.join(', ')], [label, last], last] };
  },
});

import { defineSegment, type Text, type View } from '@statusline-kit/core';
import { mark } from './marks';

const WORDS = { allDone: ' steps done', next: 'next:' };

export type TodosOptions = {
  bar: boolean;
  betweenTurns: boolean;
};

interface TodosData {
  done: number;
  total: number;
  /** The step being worked on. */
  current: string | null;
  /** The first unfinished step, when none is being worked on. */
  next: string | null;
}

const defaults: TodosOptions = { bar: false, betweenTurns: false };

function formsOf(view: View<TodosData, TodosOptions, typeof WORDS>): Text[] {
  const { data, options, words, truncate } = view;
  const { done, total, current, next } = data;
  const count = `${done}/${total}`;
  if (done === total) {
    const tally = [mark('done', view), count];
    return [[tally, { text: words.allDone, role: 'muted' }], tally];
  }
  const arrow: Text = {
    text: `${view.glyph({ unicode: '▸', ascii: '>' })} `,
    role: current ? 'accent' : 'muted',
  };
  const step = (cells: number): Text => {
    if (current) return ` ${truncate(current, cells)}`;
    return next !== null && { text: ` ${words.next} ${truncate(next, cells)}`, role: 'muted' };
  };
  return [
    [arrow, options.bar && [view.bar(done / total, { cells: 5 }), ' '], count, step(60)],
    [arrow, count, step(24)],
    [arrow, count],
  ];
}

/** How much of the model's todo list is done, and the step that it is on. */
export const todos = defineSegment({
  name: 'todos',
  description: 'Progress through the todo or task list',
  keywords: ['tasks', 'steps', 'plan', 'checklist'],
  fields: {
    done: 'Steps completed',
    total: 'Steps in the list',
    current: 'The step being worked on',
    next: 'The first unfinished step, when none is being worked on',
  },
  priority: 55,
  words: WORDS,
  pure: true,
  ttlMs: 60_000,
  defaults,
  schema: {
    bar: { description: 'Draws a bar beside the count.' },
    betweenTurns: { description: 'Keeps an unfinished list on show between turns.' },
  },
  async load({ transcript, options }): Promise<TodosData | null> {
    const { state: session, partial } = await transcript.session();
    const total = session.tasks.length;
    // The latest turn alone may show only a part of the list.
    if (partial || total === 0) return null;
    const open = session.tasks.filter((todo) => todo.status !== 'completed');
    const isTurnRunning = session.turn?.state === 'running';
    if (!isTurnRunning && !(options.betweenTurns && open.length > 0)) return null;
    const active = open.find((todo) => todo.status === 'in_progress');
    const current = (isTurnRunning && (active?.activeText ?? active?.text)) || null;
    const next = (current === null && (active ?? open[0])?.text) || null;
    return { done: total - open.length, total, current, next };
  },
  render: (view) => ({ forms: formsOf(view) }),
  value: ({ data }) => Math.floor((100 * data.done) / data.total),
});

import type { Todo } from '@statusline-kit/core';

export interface Steps {
  done: number;
  total: number;
}

export function stepsOf(tasks: readonly Todo[]): Steps {
  return { done: tasks.filter((task) => task.status === 'completed').length, total: tasks.length };
}

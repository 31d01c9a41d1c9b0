import type { EventOf, Todo, TranscriptEvent } from '../api/transcript';
import { type Calls, callOf, resultOf } from './calls';
import { captionOf } from './caption';

const MAX_TASKS = 500;
const MAX_REQUESTS = 64;
/** The host empties its list this long after the last task is completed, unless another is added first. */
const CLEARED_AFTER_MS = 5000;

/** A change that a call has asked for, and its result may yet refuse. */
type Request = { callId: string } & (
  | { todos: Todo[] }
  | Pick<EventOf<'todo-update'>, 'id' | 'ofStatus' | 'status' | 'text' | 'activeText'>
);

export interface Tasks {
  list: Todo[];
  requests: Request[];
  /** A call that adds a task has the in-progress wording and its result has the id. This holds whichever came first. */
  halves: { callId: string; id?: string; activeText?: string | null }[];
  /** When the last open task was completed. */
  finishedAt: number | null;
  /** Agents have been launched, whose changes to the list are not in this transcript. */
  isShared: boolean;
  team: string | null;
}

export const NO_TASKS: Tasks = {
  list: [],
  requests: [],
  halves: [],
  finishedAt: null,
  isShared: false,
  team: null,
};

export function isFinished(list: Todo[]): boolean {
  return list.length > 0 && list.every((todo) => todo.status === 'completed');
}

export function shortened(todos: Todo[]): Todo[] {
  return todos
    .slice(-MAX_TASKS)
    .map((todo) => ({ ...todo, text: captionOf(todo.text) ?? '', activeText: captionOf(todo.activeText) }));
}

function applied(list: Todo[], request: Request): Todo[] {
  if ('todos' in request) {
    // A listing leaves out the in-progress wording.
    const wordingOf = ({ id, text }: Todo): string | null =>
      list.find((old) => old.id === id && old.text === text)?.activeText ?? null;
    return request.todos.map((todo) => ({ ...todo, activeText: todo.activeText ?? wordingOf(todo) }));
  }
  const { id, ofStatus, status, text, activeText } = request;
  const isChosen = (todo: Todo): boolean => ofStatus?.includes(todo.status) ?? todo.id === id;
  if (status === 'deleted') return list.filter((todo) => !isChosen(todo));
  return list.map((todo) => {
    if (!isChosen(todo)) return todo;
    // A new subject outdates the wording that went with the old one.
    const kept = text === null || text === todo.text ? todo.activeText : null;
    return {
      ...todo,
      text: text ?? todo.text,
      activeText: activeText ?? kept,
      status: status ?? todo.status,
    };
  });
}

/** The list, with the changes of calls that are still open. */
export function taskListOf({ list, requests }: Tasks): Todo[] {
  return requests.reduce(applied, list);
}

function withList(tasks: Tasks, list: Todo[], at: number | null): Tasks {
  return { ...tasks, list, finishedAt: isFinished(list) ? (tasks.finishedAt ?? at) : null };
}

function requestOf(event: EventOf<'todo-list' | 'todo-update'>): Request {
  const { callId = '' } = event;
  if (event.type === 'todo-list') return { callId, todos: shortened(event.todos) };
  const activeText = captionOf(event.activeText);
  return {
    callId,
    id: event.id,
    ...(event.ofStatus && { ofStatus: event.ofStatus }),
    status: event.status,
    text: captionOf(event.text),
    ...(activeText && { activeText }),
  };
}

/** Carries out the requests whose calls are over, in the order of asking, unless they were refused. */
export function settleTasks(tasks: Tasks, calls: Calls, at: number | null): Tasks {
  if (tasks.requests.length === 0) return tasks;
  const requests = tasks.requests.filter(({ callId }) => !resultOf(calls, callId)?.failed);
  // A refusal can still come after a compaction, but not after the next message.
  const firstOpen = requests.findIndex(({ callId }) => {
    const call = callOf(calls, callId);
    return call !== undefined && (calls.open.includes(call) || call.messageId === calls.messageId);
  });
  const over = firstOpen < 0 ? requests.length : firstOpen;
  const list = requests.slice(0, over).reduce(applied, tasks.list);
  return withList({ ...tasks, requests: requests.slice(over) }, list, at);
}

/** A new turn forgets a finished list. */
export function tasksForNewTurn(tasks: Tasks): Tasks {
  const list = taskListOf(tasks);
  return { ...tasks, list: isFinished(list) ? [] : list, requests: [], halves: [], finishedAt: null };
}

function withHalf(tasks: Tasks, half: Tasks['halves'][number]): Tasks {
  const other = tasks.halves.find(({ callId }) => callId === half.callId);
  if (!other) return { ...tasks, halves: [...tasks.halves.slice(1 - MAX_REQUESTS), half] };
  const { id, activeText = null } = { ...other, ...half };
  return {
    ...tasks,
    halves: tasks.halves.filter((each) => each !== other),
    list: tasks.list.map((todo) => (todo.id === id ? { ...todo, activeText } : todo)),
  };
}

function onAdd(tasks: Tasks, { todo, callId = '', at }: EventOf<'todo-add'>): Tasks {
  const wasCleared = tasks.finishedAt !== null && at !== null && at - tasks.finishedAt >= CLEARED_AFTER_MS;
  const others = wasCleared ? [] : tasks.list.filter(({ id }) => id !== todo.id);
  const list = [...others.slice(1 - MAX_TASKS), ...shortened([todo])];
  return withHalf(withList(tasks, list, at), { callId, id: todo.id });
}

export function stepTasks(tasks: Tasks, event: TranscriptEvent, calls: Calls): Tasks {
  switch (event.type) {
    case 'tool-call':
      if (!tasks.isShared && event.kind === 'agent') return { ...tasks, isShared: true };
      if (!event.addsTodo) return tasks;
      return withHalf(tasks, { callId: event.id, activeText: captionOf(event.addsTodo.activeText) });
    case 'background-start':
      return tasks.isShared || event.kind === 'shell' || event.kind === 'monitor'
        ? tasks
        : { ...tasks, isShared: true };
    case 'todo-add':
      return onAdd(tasks, event);
    case 'todo-list':
    case 'todo-update': {
      const { callId, at } = event;
      if (resultOf(calls, callId)?.failed) return tasks;
      if ('team' in event) return { ...NO_TASKS, isShared: true, team: captionOf(event.team) };
      const request = requestOf(event);
      if (callId === undefined || !callOf(calls, callId))
        return withList(tasks, applied(tasks.list, request), at);
      return { ...tasks, requests: [...tasks.requests.slice(1 - MAX_REQUESTS), request] };
    }
    default:
      return tasks;
  }
}

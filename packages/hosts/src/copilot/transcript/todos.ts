/**
 * Copilot's todos are a table that the model changes with SQL, and its log has only the statements. This reads the
 * plain forms that the model is taught. Node 20 cannot open the database, and a SQL parser is too much for an engine.
 */
import type { EventDetail, TodoStatus } from '@statusline-kit/core/internal';

const MAX_QUERY_LENGTH = 200_000;
/** A comment, or a text in either kind of quotes. */
const COMMENT_OR_TEXT = /--.*|\/\*[\s\S]*?\*\/|'((?:[^']|'')*)'|"([^"]*)"/g;
const CHANGES_TODOS = /\b(?:into|update(?: or \w+)?|delete from|drop table(?: if exists)?) todos\b/;
const COLUMNS = ['id', 'title', 'description', 'status'];
const STATUSES = new Map<string, TodoStatus>([
  ['pending', 'pending'],
  ['blocked', 'pending'],
  ['in_progress', 'in_progress'],
  ['done', 'completed'],
]);

/** The text or the number that a part of a statement stands for. */
type Literal = (part: string | undefined) => string | null;
type Choice = { id: string; ofStatus?: TodoStatus[] };

const statusOf = (text: string | null): TodoStatus | null => STATUSES.get(text ?? '') ?? null;

function inserted(statement: string, literal: Literal): EventDetail[] | null {
  const [, named, rows] =
    /^(?:insert|replace)[a-z ]* todos ?(?:\(([^)]*)\) ?)?values ?\((.*)\)$/.exec(statement) ?? [];
  if (!rows || rows.includes('on conflict')) return null;
  const columns = named?.split(',').map((column) => column.trim()) ?? COLUMNS;
  const events: EventDetail[] = [];
  for (const row of rows.split(/\) ?, ?\(/)) {
    const [id, text, , status = null] = COLUMNS.map((column) =>
      literal(row.split(',')[columns.indexOf(column)]),
    );
    if (!id || !text) return null;
    events.push({
      type: 'todo-add',
      todo: { id, text, activeText: null, status: statusOf(status) ?? 'pending' },
    });
  }
  return events;
}

/** The tasks that a `where` picks, by their ids or by their status. */
function chosenBy(where: string | undefined, literal: Literal): Choice[] | null {
  const all = [...new Set(STATUSES.values())];
  if (where === undefined) return [{ id: '', ofStatus: all }];
  const [, column, test, list] = /^(id|status) ?(=|in|!=|<>|not in) ?\(?([#\d, ]+)\)?$/.exec(where) ?? [];
  const values = list?.split(',').map(literal) ?? [];
  const isAmong = test === '=' || test === 'in';
  if (column !== 'status') return isAmong ? values.map((id) => ({ id: id ?? '' })) : null;
  return [{ id: '', ofStatus: all.filter((status) => values.map(statusOf).includes(status) === isAmong) }];
}

function changed(statement: string, literal: Literal): EventDetail[] | null {
  const [head = '', where] = statement.split(/ where (.*)/);
  const isDeleted = head === 'delete from todos';
  if (!isDeleted && !head.startsWith('update todos set ')) return null;
  const [status, title] = ['status', 'title'].map(
    (column) => new RegExp(`\\b${column} ?=([^,]*)`).exec(head)?.[1],
  );
  if (!isDeleted && status === undefined && title === undefined) return [];
  const change = { status: isDeleted ? 'deleted' : statusOf(literal(status)), text: literal(title) } as const;
  if (status !== undefined && change.status === null) return null;
  return chosenBy(where, literal)?.map((choice) => ({ type: 'todo-update', ...choice, ...change })) ?? null;
}

/** What a query that succeeded did to the list. One that cannot be followed empties it: no list is better than a wrong one. */
export function todoEvents(query: string, callId: string): EventDetail[] {
  if (query.length > MAX_QUERY_LENGTH || !/todos/i.test(query)) return [];
  const texts: string[] = [];
  // Each text becomes its number, so that nothing in it passes for SQL.
  const sql = query.replace(COMMENT_OR_TEXT, (_, single?: string, double?: string) => {
    const text = single?.replaceAll("''", "'") ?? double;
    if (double === 'todos') return double;
    return text === undefined ? ' ' : `#${texts.push(text) - 1}`;
  });
  const literal: Literal = (part = '') => {
    const [, mark, digits] = /^ ?(#?)(\d+) ?$/.exec(part) ?? [];
    return (mark ? texts[Number(digits)] : digits) ?? null;
  };
  const events = sql
    .toLowerCase()
    .split(';')
    .map((statement) => statement.replace(/\s+/g, ' ').trim())
    .filter((statement) => CHANGES_TODOS.test(statement))
    .flatMap(
      (statement): EventDetail[] =>
        inserted(statement, literal) ?? changed(statement, literal) ?? [{ type: 'todo-list', todos: [] }],
    );
  // Any other change that names its call is put off until the result, which would let an addition overtake it.
  const adds = events.some(({ type }) => type === 'todo-add');
  return events.map((event) => (adds && event.type !== 'todo-add' ? event : { ...event, callId }));
}

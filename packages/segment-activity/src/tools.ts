import {
  defineSegment,
  type Session,
  type Text,
  type ToolCall,
  type ToolTally,
  type View,
} from '@statusline-kit/core';
import { elapsed, firstOf, mark, spaced } from './marks';

const WORDS = { failed: ' failed' };

export type ToolsOptions = {
  maxRunning: number;
  maxFinished: number;
  targets: boolean;
  ignore: readonly string[];
};

type ToolCalls = Session['tools'];
type ToolsView = View<ToolCalls, ToolsOptions, typeof WORDS>;

const defaults: ToolsOptions = {
  maxRunning: 2,
  maxFinished: 4,
  targets: true,
  ignore: ['Agent', 'Task', 'TodoWrite', 'TaskCreate', 'TaskUpdate', 'TaskList', 'TaskGet'],
};

/** `mcp__github__get_issue` becomes `github:get_issue`. */
function shortName(name: string, view: ToolsView): string {
  return view.truncate(name.startsWith('mcp__') ? name.slice(5).replace('__', ':') : name, 28);
}

function drawRunning({ name, target, startedAt }: ToolCall, targetCells: number, view: ToolsView): Text {
  return [
    mark('running', view),
    shortName(name, view),
    target !== null && targetCells > 0 && { text: ` ${view.truncate(target, targetCells)}`, role: 'muted' },
    elapsed(startedAt, view.now, view),
  ];
}

function drawFinished({ name, count, failed }: ToolTally, view: ToolsView): Text {
  const times = view.glyph({ unicode: '×', ascii: 'x' });
  return [shortName(name, view), count - failed > 1 && { text: ` ${times}${count - failed}`, role: 'muted' }];
}

function sum(finished: ToolTally[], field: 'count' | 'failed'): number {
  return finished.reduce((total, tally) => total + tally[field], 0);
}

function formsOf(view: ToolsView): Text[] {
  const { data, options, words } = view;
  const finished = options.maxFinished > 0 ? data.finished : [];
  const failed = sum(finished, 'failed');
  const succeeded = sum(finished, 'count') - failed;
  const running = (max: number, targetCells: number): Text[] =>
    firstOf(data.running, max, (call) => drawRunning(call, targetCells, view));
  const byTool = succeeded > 0 && [
    mark('done', view),
    spaced(
      firstOf(
        finished.filter((tally) => tally.count > tally.failed),
        options.maxFinished,
        (tally) => drawFinished(tally, view),
      ),
    ),
  ];
  const total = succeeded > 0 && [mark('done', view), succeeded];
  const failures = failed > 0 && [mark('failed', view), failed];
  const failuresInWords = failures && [failures, words.failed];
  return [
    [...running(options.maxRunning, 40), byTool, failuresInWords],
    [...running(options.maxRunning, 20), total, failures],
    [...running(1, 0), total, failures],
    data.running.length > 0 ? running(1, 0) : [total, failures],
  ].map(spaced);
}

/** The tool calls that are running and for how long, and counts of those that this turn has finished. */
export const tools = defineSegment({
  name: 'tools',
  description: 'Tool calls that are running, and counts of finished ones',
  keywords: ['activity', 'calls', 'mcp'],
  fields: { running: 'The calls that await a result', finished: 'The counts of finished calls, by tool' },
  priority: 40,
  words: WORDS,
  pure: true,
  ttlMs: 60_000,
  defaults,
  schema: {
    maxRunning: { type: 'integer', minimum: 1, description: 'How many running calls are named.' },
    maxFinished: { type: 'integer', minimum: 0, description: 'How many tools get a count of their own.' },
    targets: { description: 'Shows the file, command or pattern of a running call.' },
    ignore: {
      type: 'array',
      items: { type: 'string' },
      description: 'Tools to leave out, by their full names.',
    },
  },
  async load({ transcript, options }): Promise<ToolCalls | null> {
    const { state: session } = await transcript.session();
    if (session.turn?.state !== 'running') return null;
    const ignored = options.ignore.map((name) => name.toLowerCase());
    const isShown = ({ name }: { name: string }): boolean => !ignored.includes(name.toLowerCase());
    const running = session.tools.running
      .filter(isShown)
      .map((call) => (options.targets ? call : { ...call, target: null }));
    const finished = session.tools.finished.filter(isShown).sort((a, b) => b.count - a.count);
    const isEmpty = running.length === 0 && (finished.length === 0 || options.maxFinished === 0);
    return isEmpty ? null : { running, finished };
  },
  render: (view) => ({ forms: formsOf(view) }),
  value: ({ data }) => data.running.length + sum(data.finished, 'count'),
});

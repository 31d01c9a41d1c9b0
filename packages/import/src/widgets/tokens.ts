import { type Entry, literal } from '../entry';
import { type Kind, type Kinds, type Source, withBar } from './kind';

const OF_COMPACTION_WINDOW =
  "It is measured against the window in which Claude Code compacts, which can be smaller than the model's.";

function total(color: string, field: string, name: string): Kind {
  return {
    color,
    carry({ label, figure, unlessZero, note }) {
      note('Each reply counts once, so the figure can be lower.');
      const display = { label: label(name), format: figure(field, 'tokens') };
      return { use: 'tokens', scope: 'main', when: unlessZero(field), display };
    },
  };
}

function cacheFigure(color: string, field: string, name: string, format: (source: Source) => string): Kind {
  return {
    color,
    carry: (source) => ({
      use: 'tokens',
      scope: source.has('cacheScopeSession') ? 'main' : 'request',
      when: source.unlessZero(field, 'empty', 'hideWhenEmpty'),
      display: { label: source.label(name), format: format(source) },
    }),
  };
}

function speed(field: string, name: string): Kind {
  return {
    color: 'cyan',
    carry({ label, figure, metadata, note }) {
      note('Each reply counts once, and subagents are left out.');
      const seconds = Math.min(Number.parseInt(metadata.windowSeconds ?? '', 10), 120);
      const format = `${figure(field, 'number')} t/s`;
      const thresholds = [{ field, atLeast: 1000, format: format.replace(':number', ':tokens') }];
      return {
        use: 'speed',
        windowS: seconds > 0 ? seconds : undefined,
        display: { label: label(name), format, thresholds },
      };
    },
  };
}

function contextShare(
  source: Source,
  name: string,
  usedField: string,
  leftField: string,
  decimals: number,
): Entry {
  const [field, word] = source.has('inverse') ? [leftField, 'Left'] : [usedField, 'Used'];
  const figure = source.figure(field, 'percent', decimals);
  const bar = source.metadata.display?.startsWith('slider') ? withBar(source, field, figure) : null;
  return { use: 'context', display: { label: source.label(`${name} ${word}:`), format: bar ?? figure } };
}

function contextBar(source: Source): Entry {
  const { label, figure, note } = source;
  note(OF_COMPACTION_WINDOW);
  const figures = `${figure('used', 'tokens', 0)}/${figure('window', 'tokens', 0)} (${figure('percent', 'percent', 0)})`;
  const format = withBar(source, 'percent', figures) ?? `[{percent:bar.16}] ${figures}`;
  return {
    use: 'context',
    when: { field: 'used', atLeast: 0 },
    display: { label: label('Context:'), format },
  };
}

function compactions({ metadata, has, figure, unlessZero, note }: Source): Entry | string {
  const { metric = 'count', format, symbolReclaimed = '↓' } = metadata;
  if (metric === 'unknown') return 'Every compaction counts as automatic or manual.';
  const field = ['auto', 'manual', 'reclaimed'].includes(metric) ? metric : 'count';
  const entry = { use: 'compactions', when: unlessZero(field, 'zero', 'hideZero') };
  if (field === 'reclaimed') return { ...entry, display: { format: figure(field, 'tokens') } };
  if (field !== 'count') return { ...entry, display: { format: `{${field}}` } };

  if (has('showTriggers')) note('A kind of compaction that has not happened is shown as 0.');
  const triggers = has('showTriggers') ? ' ({auto} auto, {manual} manual)' : '';
  const reclaimed = has('showReclaimed')
    ? ` ${literal(symbolReclaimed)}${figure('reclaimed', 'tokens')}`
    : '';
  const isWords = format === 'text-and-number';
  const display = {
    label: isWords ? 'Compactions:' : undefined,
    icon: isWords || format === 'number' ? undefined : has('nerdFont') ? '\uf021' : '↻',
    format: `{count}${triggers}${reclaimed}`,
    thresholds: triggers || reclaimed ? [{ field, equals: 0, format: '{count}' }] : undefined,
  };
  return { ...entry, display };
}

function cacheTimer({ metadata, label, note }: Source): Entry {
  note('It counts down to the expiry that Claude Code reports, during a turn too.');
  const seconds = Number(metadata.ttlSeconds) > 0 ? Number(metadata.ttlSeconds) : 300;
  const after = (name: string, usual: string, text = '{remainingS:duration}'): string =>
    `${literal(metadata[name] ?? usual)} ${text}`.trim();
  const thresholds = [
    { below: seconds / 2, format: after('symbolDraining', '🟡') },
    { below: seconds / 5, format: after('symbolUrgent', '🔴') },
    { equals: 0, format: after('symbolCold', '❄️', 'COLD') },
  ];
  return {
    use: 'cache',
    display: { label: label('Cache:'), format: after('symbolFresh', '🟢'), thresholds },
  };
}

export const TOKENS: Kinds = {
  'tokens-input': total('blue', 'input', 'In:'),
  'tokens-output': total('white', 'output', 'Out:'),
  'tokens-cached': total('cyan', 'cached', 'Cached:'),
  'tokens-total': total('cyan', 'total', 'Total:'),
  'cache-hit-rate': cacheFigure('green', 'cacheRead', 'Cache Hit:', ({ figure }) =>
    figure('hitPercent', 'percent'),
  ),
  'cache-read': cacheFigure(
    'green',
    'cacheRead',
    'Cache Read:',
    ({ figure }) => `${figure('cacheRead', 'tokens')} (${figure('readPercent', 'percent')})`,
  ),
  'cache-write': cacheFigure(
    'yellow',
    'cacheWrite',
    'Cache Write:',
    ({ figure }) => `${figure('cacheWrite', 'tokens')} (${figure('writePercent', 'percent')})`,
  ),
  'cache-timer': { color: 'brightCyan', carry: cacheTimer },
  'input-speed': speed('input', 'In:'),
  'output-speed': speed('output', 'Out:'),
  'total-speed': speed('total', 'Total:'),
  'context-length': {
    color: 'brightBlack',
    carry: ({ label, figure }) => ({
      use: 'context',
      display: { label: label('Ctx:'), format: figure('used', 'tokens') },
    }),
  },
  'context-window': {
    color: 'brightBlack',
    carry: ({ label, figure }) => ({
      use: 'field',
      path: 'context_window.context_window_size',
      display: { label: label('Win:'), format: figure('value', 'tokens') },
    }),
  },
  'context-percentage': {
    color: 'blue',
    carry: (source) => contextShare(source, 'Ctx', 'percent', 'freePercent', 1),
  },
  'context-percentage-usable': {
    color: 'green',
    carry(source) {
      source.note("It reaches 100% where Claude Code really compacts, and not at 80% of the model's window.");
      source.note('It is a whole number, without the decimal.');
      return contextShare(source, 'Ctx(u)', 'usablePercent', 'leftPercent', 0);
    },
  },
  'context-bar': { color: 'blue', carry: contextBar },
  'compaction-counter': { color: 'yellow', carry: compactions },
};

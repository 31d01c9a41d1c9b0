import type { Content, Text, View } from '@statusline-kit/core';
import type { EtaData } from '../data';
import type { EtaOptions } from '../options';
import type { Minutes } from './calm';
import { en, ko, type Words } from './words';

const CALCULATING_S = 5;
const ENOUGH_SAMPLES = 20;

type EtaView = View<EtaData, EtaOptions>;

function muted(text: string | false | null): Text {
  return text && { text, role: 'muted' };
}

/** Each form's parts, less the missing ones, with a dot between them. */
function formsOf({ glyph }: EtaView, ...forms: Text[][]): Content {
  const dot = muted(glyph({ unicode: ' · ', ascii: ', ' }));
  return {
    forms: forms.map((parts) => parts.filter(Boolean).map((part, index) => [index > 0 && dot, part])),
  };
}

function workedText(elapsedS: number, words: Words): string {
  return elapsedS < 60 ? words.underAMinute : words.time(Math.round(elapsedS / 60));
}

function stepText({ steps }: EtaData, words: Words): string | null {
  return steps && words.step(Math.min(steps.done + 1, steps.total), steps.total);
}

function rangeText({ low, high }: Minutes, words: Words, { glyph }: EtaView): string {
  if (high === 0) return words.underAMinute;
  if (low === high) return words.about(words.time(high));
  if (low === 0 && high === 1) return words.upTo(words.time(high));
  const from = high < 60 ? words.time(low).slice(0, -words.minuteUnit.length) : words.time(low);
  return `${from}${glyph({ unicode: '–', ascii: '-' })}${words.time(high)}`;
}

/** The time left, in a long and a short form, and what qualifies it. */
function timeLeft(view: EtaView, shown: Minutes, words: Words): { long: Text; short: string; notes: Text[] } {
  const { data, options, format, now } = view;
  if ((data.elapsedS ?? 0) < CALCULATING_S)
    return { long: muted(words.calculating), short: words.calculating, notes: [] };
  const isFew = options.range !== 'never' && (data.samples ?? 0) < ENOUGH_SAMPLES;
  const finish =
    options.finishTime && words.endsAt(format.clock(now + Math.max(0.5, shown.remaining) * 60_000));
  const notes = [muted(isFew && words.fewSamples), muted(finish)];
  const range = rangeText(shown, words, view);
  if (isFew) return { long: words.left(range), short: range, notes };
  const time = words.time(shown.remaining);
  const figure = words.left(shown.remaining === 0 ? words.underAMinute : words.about(time));
  const hasRange = options.range === 'always' && shown.low < shown.high;
  return {
    long: [figure, muted(hasRange && ` (${range})`)],
    short: shown.remaining === 0 ? time : `~${time}`,
    notes,
  };
}

function drawEstimate(view: EtaView, shown: Minutes, words: Words): Content {
  const { data, options, bar } = view;
  const progress = data.progress ?? 0;
  // The bar has a filled cell from the first instant, and 0% beside it would look wrong.
  const percent = `${Math.max(Math.ceil(progress), Math.floor(progress * 100))}%`;
  const gauge = (cells: number): Text => [cells > 0 && [bar(progress, { cells }), ' '], percent];
  const { long, short, notes } = timeLeft(view, shown, words);
  const step = muted(stepText(data, words));
  const waiting: Text = data.waiting && { text: words.waiting, role: 'warning' };
  return formsOf(
    view,
    [gauge(options.cells), long, ...notes, step, waiting],
    [gauge(options.cells), long, step],
    [gauge(options.cells), long],
    [gauge(Math.min(5, options.cells)), short],
    [percent, short],
    [percent],
  );
}

function drawFacts(view: EtaView, words: Words): Content {
  const { data } = view;
  const worked = data.elapsedS === null ? null : workedText(data.elapsedS, words);
  const state: Text = data.waiting
    ? { text: words.waiting, role: 'warning' }
    : { text: words.working, role: 'accent' };
  const calls = words.calls(data.calls);
  const step = stepText(data, words);
  return formsOf(
    view,
    [state, worked, calls, step],
    [worked, calls, step],
    [worked, calls],
    [worked ?? calls],
  );
}

function drawEnded(view: EtaView, words: Words): Content {
  const { data, options, format, glyph } = view;
  const isDone = data.state === 'done';
  const icon = isDone ? glyph({ unicode: '✓ ', ascii: '' }) : glyph({ unicode: '■ ', ascii: '' });
  const mark = (text: string): Text => ({ text: icon + text, role: isDone ? 'ok' : 'warning' });
  const word = isDone ? words.done : words.stopped;
  const { elapsedS } = data;
  const worked = elapsedS !== null && (isDone || elapsedS >= 60) ? workedText(elapsedS, words) : null;
  const outcome = mark(worked === null ? word : (isDone ? words.doneIn : words.stoppedAfter)(worked));
  const calls = muted(options.mode === 'facts' && words.calls(data.calls));
  const finish = muted(
    options.finishTime && data.endedAt !== null && words.endedAt(format.clock(data.endedAt)),
  );
  const agents: Text = data.backgroundAgents > 0 && {
    text: words.agents(data.backgroundAgents),
    role: 'accent',
  };
  return formsOf(view, [outcome, finish, calls, agents], agents ? [mark(word), agents] : [outcome], [
    mark(word),
  ]);
}

export function render(view: EtaView): Content {
  const { state, shown } = view.data;
  const words = view.localize({ en, ko });
  if (state === 'idle') return null;
  if (state !== 'running') return drawEnded(view, words);
  return shown && view.options.mode === 'estimate'
    ? drawEstimate(view, shown, words)
    : drawFacts(view, words);
}

import type { Content, Role, Text, View } from '@statusline-kit/core';
import type { EtaData } from '../data';
import type { EtaOptions } from '../options';
import type { Minutes } from './calm';
import { percentOf } from './progress';
import { figureText, minutesLeft } from './time-left';
import { timeText, type Words } from './words';

const SHORT_BAR_CELLS = 5;

type EtaView = View<EtaData, Required<EtaOptions>, Words>;

function styled(role: Role, text: string | false | null): Text {
  return text && { text, role };
}

const muted = (text: string | false | null): Text => styled('muted', text);

const dotOf = ({ glyph }: EtaView): Text => muted(glyph({ unicode: ' · ', ascii: ', ' }));

/** Each form's parts, less the missing ones, with a dot between them. */
function formsOf(view: EtaView, ...forms: Text[][]): Content {
  const dot = dotOf(view);
  return {
    forms: forms.map((parts) => parts.filter(Boolean).map((part, index) => [index > 0 && dot, part])),
  };
}

function workedText(elapsedS: number, words: Words): string {
  return elapsedS < 60 ? words.underAMinute : timeText(Math.round(elapsedS / 60), words);
}

function stepsText({ steps }: EtaData, words: Words): string | null {
  return steps && words.steps(steps.done, steps.total);
}

function rangeText({ low, high }: Minutes, words: Words, { glyph }: EtaView): string {
  const from = high < 60 ? low || '<1' : timeText(low, words);
  return `${from}${glyph({ unicode: '–', ascii: '-' })}${timeText(high, words)}`;
}

function finishText({ options, format, now }: EtaView, minutes: number, words: Words): Text {
  return muted(options.finishTime && words.endsAt(format.time(now + Math.max(0.5, minutes) * 60_000)));
}

/** Gives the functions that put the bar and its percentage before a text, at full width and for a narrow row. */
function gaugesOf(view: EtaView, role?: Role): Record<'full' | 'short', (text: Text) => Text> {
  const { data, options, bar } = view;
  const progress = data.job.progress ?? 0;
  const percent = options.percent && [`${percentOf(progress)}%`, dotOf(view)];
  const gauge = (cells: number) => (text: Text) => [
    cells > 0 && [bar(progress, { cells, role }), ' '],
    percent,
    text,
  ];
  return { full: gauge(options.cells), short: gauge(Math.min(SHORT_BAR_CELLS, options.cells)) };
}

/** Those of the crew that did not end well. */
function mishapsOf({ data: { job } }: EtaView, words: Words): Text[] {
  return [
    styled('warning', job.failed > 0 && words.failed(job.failed)),
    styled('warning', job.unknown > 0 && words.unknown(job.unknown)),
  ];
}

/** What has been done, from the longest way to say it to the shortest. A crew's count goes before the steps. */
function countsOf(view: EtaView, words: Words): Text[][] {
  const { crew, done, total, running, elapsedS } = view.data.job;
  const steps = muted(view.data.state === 'running' && stepsText(view.data, words));
  if (!crew) return [[steps]];
  const isOne = total === 1 && running === 1;
  const count = muted(isOne ? words.oneWorking(crew) : words.crewDone(crew, done, total));
  const soFar =
    elapsedS !== null && words.soFar(timeText(elapsedS < 60 ? 0 : Math.round(elapsedS / 60), words));
  return [
    [count, ...mishapsOf(view, words), steps, muted(soFar)],
    [count, ...mishapsOf(view, words)],
    [muted(isOne ? words.crew(crew, 1) : words.crewCount(crew, done, total))],
    [muted(!isOne && `${done}/${total}`)],
  ];
}

/** The bar, then what stands for the time left. All else follows that, so that it stays in one place. */
function drawRunning(view: EtaView, words: Words): Content {
  const { data, options } = view;
  const { full, short } = gaugesOf(view, data.waiting ? 'warning' : undefined);
  const counts = countsOf(view, words);
  const withCounts = (...lead: Text[]): Text[][] => counts.map((count) => [...lead, ...count]);
  const saying = (text: Text, ...shorter: Text[]): Content =>
    formsOf(
      view,
      ...withCounts(full(text)),
      [full(text)],
      [short(text)],
      [text],
      ...shorter.map((each) => [each]),
    );
  if (data.waiting) return saying(styled('warning', words.waitingForYou), styled('warning', words.waiting));
  if (data.compacting) return saying(muted(words.compacting));
  if (data.finishing) return saying(styled('ok', words.finishing));
  const shown = minutesLeft(data);
  if (!shown) return saying(muted(words.calculating));

  const figure = figureText(shown.remaining, words);
  const left = words.left(figure);
  const hasRange = options.range !== 'never' && shown.low < shown.high;
  const ranged: Text = [left, muted(hasRange && ` (${rangeText(shown, words, view)})`)];
  const finish = finishText(view, shown.remaining, words);
  const narrower: Text[][] =
    options.range === 'always'
      ? [[full(ranged)], [short(ranged)], [ranged]]
      : [...withCounts(full(left), finish).slice(-2), [full(left)], [short(left)]];
  return formsOf(view, ...withCounts(full(ranged), finish).slice(0, 3), ...narrower, [left], [figure]);
}

function drawFacts(view: EtaView, words: Words): Content {
  const { data } = view;
  const worked = data.elapsedS === null ? null : workedText(data.elapsedS, words);
  const calls = words.calls(data.calls);
  const steps = stepsText(data, words);
  if (data.waiting) {
    const waiting = styled('warning', words.waitingForYou);
    return formsOf(view, [waiting, worked, calls, steps], [waiting], [styled('warning', words.waiting)]);
  }
  return formsOf(
    view,
    [styled('accent', data.compacting ? words.compacting : words.working), worked, calls, steps],
    [worked, calls, steps],
    [worked, calls],
    [worked ?? calls],
  );
}

function drawCrewFacts(view: EtaView, words: Words): Content {
  const mark = styled('accent', view.glyph({ unicode: '◐ ', ascii: '* ' }));
  const waiting = styled('warning', view.data.waiting && words.waitingForYou);
  const counts = countsOf(view, words).filter(([count]) => count);
  return formsOf(view, ...counts.map(([count, ...rest]) => [[mark, count], waiting, ...rest]));
}

/** It stays until the next prompt, for whoever comes back. */
function drawFailure({ glyph }: EtaView, failure: string, words: Words): Content {
  const cause = Object.entries(words.causes).find(([english]) => english === failure)?.[1] ?? failure;
  const mark = glyph({ unicode: '✗ ', ascii: '! ' });
  return { forms: [words.failedWith(cause), cause].map((text) => styled('danger', mark + text)) };
}

function drawEnded(view: EtaView, words: Words): Content {
  const { data, options, format, glyph, now } = view;
  const { elapsedS, endedAt, crew, total, unknown } = data.job;
  if (endedAt !== null && now - endedAt >= options.hideAfterS * 1000) return null;
  const isDone = data.state === 'done';
  if (isDone && crew && unknown > 0) {
    const doubts = [words.noWordFrom(words.crew(crew, unknown)), words.unknown(unknown)];
    return { forms: doubts.map((doubt) => styled('warning', `? ${doubt}`)) };
  }
  const icon = isDone ? glyph({ unicode: '✓ ', ascii: '' }) : glyph({ unicode: '■ ', ascii: '' });
  const mark = (text: string): Text => styled(isDone ? 'ok' : 'warning', icon + text);
  const word = isDone ? words.done : words.stopped;
  const worked = elapsedS !== null && (isDone || elapsedS >= 60) ? workedText(elapsedS, words) : null;
  const outcome = mark(worked === null ? word : (isDone ? words.doneIn : words.stoppedAfter)(worked));
  const calls = muted(options.mode === 'facts' && words.calls(data.calls));
  const finish = muted(options.finishTime && endedAt !== null && words.endedAt(format.time(endedAt)));
  return formsOf(
    view,
    [outcome, finish, calls, muted(crew && words.crew(crew, total)), ...mishapsOf(view, words)],
    [outcome],
    [mark(word)],
  );
}

export function render(view: EtaView): Content {
  const { data, words, options } = view;
  const { state, compacting, busy, failure, job } = data;
  if (busy)
    return styled(
      'accent',
      view.glyph({ unicode: '◐ ', ascii: '* ' }) + (compacting ? words.compacting : words.working),
    );
  if (job.state === 'running') {
    if (job.shown && options.mode === 'estimate') return drawRunning(view, words);
    return job.running > 0 || state !== 'running' ? drawCrewFacts(view, words) : drawFacts(view, words);
  }
  if (failure) return drawFailure(view, failure, words);
  return state === 'idle' ? null : drawEnded(view, words);
}

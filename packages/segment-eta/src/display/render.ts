import type { Content, Role, Text, View } from '@statusline-kit/core';
import type { EtaData } from '../data';
import type { EtaOptions } from '../options';
import { type Minutes, roundMinutes } from './calm';
import { percentOf } from './progress';
import { CALCULATING_S, figureText } from './time-left';
import { timeText, type Words } from './words';

const SHORT_BAR_CELLS = 5;

type EtaView = View<EtaData, Required<EtaOptions>, Words>;

function styled(role: Role, text: string | false | null): Text {
  return text && { text, role };
}

const muted = (text: string | false | null): Text => styled('muted', text);

/** Each form's parts, less the missing ones, with a dot between them. */
function formsOf({ glyph }: EtaView, ...forms: Text[][]): Content {
  const dot = muted(glyph({ unicode: ' · ', ascii: ', ' }));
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

/** The bar and its percentage, at full width and for a narrow row. */
function gaugesOf({ data, options, bar }: EtaView, role?: Role): [full: Text, short: Text] {
  const progress = data.progress ?? 0;
  const percent = options.percent && `${percentOf(progress)}%`;
  const gauge = (cells: number): Text =>
    cells > 0 ? [bar(progress, { cells, role }), percent && ` ${percent}`] : percent;
  return [gauge(options.cells), gauge(Math.min(SHORT_BAR_CELLS, options.cells))];
}

/** How many of the crew are done, and the time since the prompt. */
function jobTexts({ job }: EtaData, words: Words): [count: string | null, soFar: string | null] {
  const { crew, done, total, running, elapsedS } = job;
  if (!crew || elapsedS === null) return [null, null];
  return [
    total === 1 && running === 1 ? words.oneWorking(crew) : words.crewDone(crew, done, total),
    words.soFar(timeText(elapsedS < 60 ? 0 : Math.round(elapsedS / 60), words)),
  ];
}

function drawEstimate(view: EtaView, shown: Minutes, words: Words): Content {
  const { data, options } = view;
  const [gauge, shortGauge] = gaugesOf(view);
  const steps = muted(stepsText(data, words));
  if (data.compacting || (data.elapsedS ?? 0) < CALCULATING_S) {
    const note = muted(data.compacting ? words.compacting : words.calculating);
    return formsOf(view, [gauge, note, steps], [gauge, note], [shortGauge]);
  }
  const figure = figureText(shown.remaining, words);
  const left = words.left(figure);
  const hasRange = options.range !== 'never' && shown.low < shown.high;
  const ranged: Text = [left, muted(hasRange && ` (${rangeText(shown, words, view)})`)];
  const finish = finishText(view, shown.remaining, words);
  const narrower: Text[][] =
    options.range === 'always'
      ? [[gauge, ranged], [shortGauge, ranged], [ranged]]
      : [
          [gauge, left, finish, steps],
          [gauge, left],
          [shortGauge, left],
        ];
  const full = [gauge, ranged, finish, steps];
  return formsOf(view, [...full, ...jobTexts(data, words).map(muted)], full, ...narrower, [left], [figure]);
}

/** No time left is shown: that is up to the person. */
function drawWaiting(view: EtaView, words: Words): Content {
  const [gauge, shortGauge] = gaugesOf(view, 'warning');
  const waiting = styled('warning', words.waitingForYou);
  return formsOf(
    view,
    [gauge, waiting, muted(stepsText(view.data, words))],
    [gauge, waiting],
    [shortGauge, waiting],
    [waiting],
    [styled('warning', words.waiting)],
  );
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

/** Those of the crew that did not end well. */
function mishapsOf({ data: { job } }: EtaView, words: Words): Text[] {
  return [
    styled('warning', job.failed > 0 && words.failed(job.failed)),
    styled('warning', job.unknown > 0 && words.unknown(job.unknown)),
  ];
}

function drawJob(view: EtaView, words: Words): Content {
  const { data, options, bar, glyph } = view;
  const { done, total, running, remainingS } = data.job;
  const mark = styled('accent', glyph({ unicode: '◐ ', ascii: '* ' }));
  const hasBar = total > 1 && options.cells > 0 && options.mode === 'estimate';
  const [count, soFar] = jobTexts(data, words);
  const full: Text = [hasBar ? [bar((total - running) / total, { cells: options.cells }), ' '] : mark, count];
  const minutes =
    remainingS === null || running === 0 || options.mode === 'facts' ? null : roundMinutes(remainingS);
  const left = minutes !== null && words.left(figureText(minutes, words));
  const lead = data.waiting ? styled('warning', words.waitingForYou) : left;
  const finish = minutes !== null && !data.waiting && finishText(view, minutes, words);
  const tally: Text = [mark, `${done}/${total}`];
  return formsOf(
    view,
    [full, lead, finish, muted(soFar), ...mishapsOf(view, words)],
    [[mark, count], lead, muted(soFar)],
    [[mark, count], lead],
    [tally, lead],
    [data.waiting ? styled('warning', words.waiting) : tally],
  );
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
  const { state, elapsedS, shown, waiting, compacting, busy, job } = view.data;
  const { words } = view;
  if (busy)
    return styled(
      'accent',
      view.glyph({ unicode: '◐ ', ascii: '* ' }) + (compacting ? words.compacting : words.working),
    );
  // Taking in the last report is often over in seconds, and a bar that starts again would look like a new job.
  const isReport = state === 'running' && job.total > 0 && (elapsedS ?? 0) < CALCULATING_S;
  if (job.running > 0 || isReport) return drawJob(view, words);
  if (state === 'idle') return null;
  if (state !== 'running') return drawEnded(view, words);
  if (!shown || view.options.mode === 'facts') return drawFacts(view, words);
  return waiting ? drawWaiting(view, words) : drawEstimate(view, shown, words);
}

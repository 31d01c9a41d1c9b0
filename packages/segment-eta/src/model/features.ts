import type { Bins } from '../history/bins';
import { type Lengths, ofSkill } from '../history/summary';
import { CALL_KINDS } from '../turn/tools';
import type { Trace } from '../turn/trace';
import type { Moment } from './moment';
import { baseline, logOf, size } from './scale';
import { freshness, textFeaturesOf } from './text-features';

// Every feature is scaled to stay within about 2 of zero, so that one penalty suits all the weights.
// The coefficients follow the order here: after any change, fit them again with `npm run eta:fit`.

function timing({ trace, hasWorkers, elapsedS, silenceS }: Moment): number[] {
  // The fit has too few longer turns and silences to say anything about them.
  const elapsed = size(9 + Math.min(elapsedS, 7200)) - 3.5;
  const silence = size(Math.min(silenceS, 3600)) - 1.5;
  const pending = trace.clock.pending.map((call) => call.kind);
  const inCall = +(pending.length > 0);
  const inAgent = +pending.includes('agent');
  return [
    elapsed,
    (elapsed * elapsed) / 2,
    silence,
    inCall,
    inCall * silence,
    // The first seconds of a silence say most: a call comes quickly, and an answer takes time to write.
    (1 - inCall) * Math.exp(-silenceS / 4),
    (1 - inCall) * Math.exp(-silenceS / 15),
    inCall * Math.exp(-silenceS / 15),
    inAgent,
    inAgent * silence,
    +pending.includes('check'),
    2 * size(Math.max(0, pending.length - 1)),
    +(trace.last === 'thinking'),
    +(trace.last === 'text'),
    +(trace.last === 'failure'),
    +trace.hasLaunched,
    +hasWorkers,
    +(trace.calls === 0),
    +(trace.counts.edit === undefined),
    +(trace.counts.commit !== undefined),
    size(Math.min(trace.calls, 500)) - 1.5,
  ];
}

/** For each kind of call: whether it was the last, how much of it there was lately, and how much in all. */
function tools({ recent, counts }: Trace): number[] {
  const lately: Trace['counts'] = {};
  recent.forEach((kind, age) => {
    lately[kind] = (lately[kind] ?? 0) + 0.5 * 0.8 ** age;
  });
  return CALL_KINDS.flatMap((kind) => [
    +(recent[0] === kind),
    lately[kind] ?? 0,
    size(Math.min(counts[kind] ?? 0, 200)),
  ]);
}

function todos({ steps, trace, elapsedS }: Moment): number[] {
  if (!steps || !trace.steps) return [0, 0, 0, 0, 0, 0];
  const { firstMs, lastMs, doneBefore } = trace.steps;
  const left = steps.total - steps.done;
  // One imagined step of a minute gives a pace before the first real one is done.
  const stepS = ((lastMs - firstMs) / 1000 + 60) / (Math.max(0, steps.done - doneBefore) + 1);
  const byPace = left > 0 ? (Math.log2(left * stepS + 30) - baseline(elapsedS)) / 2 : 0;
  return [1, size(left), +(left === 0), +(left === 1), steps.done / steps.total, byPace];
}

function opening({ trace, conversation, elapsedS }: Moment): number[] {
  const fresh = freshness(elapsedS);
  const previous = conversation.earlier.at(-1);
  const pauseS = previous ? (trace.startedAt - previous.startedAt) / 1000 - previous.workS : 0;
  return [
    +(trace.opening === 'command'),
    +(trace.opening === 'plan'),
    +(trace.opening === 'automatic'),
    +!previous,
    size(conversation.earlier.length) - 1,
    fresh,
    previous ? fresh * (size(previous.workS) - 3) : 0,
    previous ? fresh * (size(Math.min(3600, Math.max(0, pauseS))) - 3) : 0,
  ];
}

/** How far above the baseline the past turns that lasted this long ended. `doubt` turns at zero are mixed in. */
function outlasting(bins: Bins, elapsedS: number, doubt: number): number {
  const base = baseline(elapsedS);
  let sum = 0;
  let weight = doubt;
  for (const bin of bins) {
    const left = bin[0] - elapsedS;
    if (left <= 0) continue;
    // A turn fades out as it is overtaken, so that the estimate does not jump.
    const share = bin[1] * Math.min(1, left / (0.2 * bin[0] + 1));
    sum += share * (logOf(left) - base);
    weight += share;
  }
  return sum / weight;
}

function history({ conversation, trace, elapsedS }: Moment, lengths: Lengths): number[] {
  const earlier: Bins = conversation.earlier.map((turn) => [turn.workS, 1]);
  return [
    outlasting(earlier, elapsedS, 3),
    outlasting(lengths.all, elapsedS, 8),
    outlasting(ofSkill(lengths, trace.skill) ?? [], elapsedS, 2),
    // Whether turns have been long or short of late, whatever this one has reached.
    outlasting(earlier, 0, 3),
    outlasting(lengths.recent, 0, 5),
  ];
}

export function featuresOf(moment: Moment, lengths: Lengths): number[] {
  return timing(moment).concat(
    tools(moment.trace),
    todos(moment),
    opening(moment),
    history(moment, lengths),
    textFeaturesOf(moment),
  );
}

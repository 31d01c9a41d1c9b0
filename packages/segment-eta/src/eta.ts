import { defineSegment } from '@statusline-kit/core';

/** Seconds left at quantile `q`, if turn lengths are log-logistic with a median of 60 s. */
function timeLeft(elapsedS: number, q: number): number {
  return 60 * ((1 + (elapsedS / 60) ** 1.25) / (1 - q) - 1) ** 0.8 - elapsedS;
}

/** Progress and time left for the running turn. */
export const eta = defineSegment({
  name: 'eta',
  priority: 70,
  async load({ transcript, now, reloadAt }) {
    const { state: turn } = await transcript.turn();
    if (!turn) return null;
    if (turn.state === 'running') reloadAt(now + 1000);
    const elapsedS = Math.max(0, ((turn.endedAt ?? now) - (turn.startedAt ?? now)) / 1000);
    return { state: turn.state, calls: turn.calls, elapsedS, remainingS: timeLeft(elapsedS, 0.5) };
  },
  render({ data, bar }) {
    if (data.state !== 'running') return data.state;
    const progress = data.elapsedS / (data.elapsedS + data.remainingS);
    return [
      bar(progress),
      ` ${Math.floor(progress * 100)}% · about ${Math.ceil(data.remainingS / 60)} min left`,
    ];
  },
});

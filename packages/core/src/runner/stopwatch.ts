/** Milliseconds on a clock that only moves forward. The first use of `performance` would cost a millisecond. */
export function elapsedMs(): number {
  return process.uptime() * 1000;
}

/** A whole percentage. It says 100% only when that is reached, since 99.6% of a limit still leaves some. */
export function percentText(percent: number): string {
  return `${percent < 100 ? Math.min(Math.round(percent), 99) : Math.round(percent)}%`;
}

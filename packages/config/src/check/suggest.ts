/** A name without its letter case and word separators, so that `contextBar` is `context-bar`. */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, '');
}

/** The number of insertions, deletions, replacements and swaps of neighbours between two texts. */
function editDistance(from: string, to: string): number {
  const rows: number[][] = [];
  const at = (i: number, j: number): number => (i && j ? (rows[i]?.[j] ?? 0) : i + j);
  for (let i = 1; i <= from.length; i++) {
    const row = [i];
    rows[i] = row;
    for (let j = 1; j <= to.length; j++) {
      const isSwap = i > 1 && j > 1 && from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1];
      const replaced = isSwap ? at(i - 2, j - 2) + 1 : at(i - 1, j - 1) + Number(from[i - 1] !== to[j - 1]);
      row[j] = Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, replaced);
    }
  }
  return at(from.length, to.length);
}

/** The valid name that was most likely meant, or `null` when none is close. */
export function nearestName(typed: string, valid: readonly string[]): string | null {
  const loose = looseName(typed.slice(0, 100));
  const [closest] = valid
    .map((name) => ({ name, distance: editDistance(loose, looseName(name)) }))
    .sort((a, b) => a.distance - b.distance);
  if (closest && closest.distance <= Math.max(1, loose.length / 3)) return closest.name;
  return (loose.length > 2 && valid.find((name) => looseName(name).includes(loose))) || null;
}

/** A sentence that offers the nearest valid name, or else `otherwise`. */
export function suggest(typed: string, valid: readonly string[], otherwise: string): string {
  const name = nearestName(typed, valid);
  return name === null ? otherwise : `Did you mean "${name}"?`;
}

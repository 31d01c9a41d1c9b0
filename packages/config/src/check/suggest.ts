import editDistance from 'damerau-levenshtein';

/** A name without its letter case and word separators, so that `contextBar` is `context-bar`. */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, '');
}

/** The valid name that was most likely meant, or `null` when none is close. */
export function nearestName(typed: string, valid: readonly string[]): string | null {
  const loose = looseName(typed.slice(0, 100));
  const [closest] = valid
    .map((name) => ({ name, distance: editDistance(loose, looseName(name)).steps }))
    .sort((a, b) => a.distance - b.distance);
  if (closest && closest.distance <= Math.max(1, loose.length / 3)) return closest.name;
  return (loose.length > 2 && valid.find((name) => looseName(name).includes(loose))) || null;
}

/** A sentence that offers the nearest valid name, or else `otherwise`. */
export function suggest(typed: string, valid: readonly string[], otherwise: string): string {
  const name = nearestName(typed, valid);
  return name === null ? otherwise : `Did you mean "${name}"?`;
}

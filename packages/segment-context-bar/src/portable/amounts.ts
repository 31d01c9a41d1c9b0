/** Amounts by name. */
export type Amounts<Name extends string> = Readonly<Partial<Record<Name, number>>>;

export function namesOf<Name extends string>(amounts: Amounts<Name>): Name[] {
  return Object.keys(amounts).filter((name): name is Name => name in amounts);
}

export function sumOf<Name extends string>(amounts: Amounts<Name>): number {
  return namesOf(amounts).reduce((sum, name) => sum + (amounts[name] ?? 0), 0);
}

export function mapAmounts<Name extends string>(
  amounts: Amounts<Name>,
  change: (amount: number, name: Name) => number,
): Amounts<Name> {
  const changed: Partial<Record<Name, number>> = {};
  for (const name of namesOf(amounts)) changed[name] = change(amounts[name] ?? 0, name);
  return changed;
}

export function plus<Name extends string>(first: Amounts<Name>, second: Amounts<Name>): Amounts<Name> {
  return { ...first, ...mapAmounts(second, (amount, name) => amount + (first[name] ?? 0)) };
}

/** The amounts in the same proportions, adding up to `total`. */
export function scaledTo<Name extends string>(amounts: Amounts<Name>, total: number): Amounts<Name> {
  const sum = sumOf(amounts);
  return mapAmounts(amounts, (amount) => (sum > 0 ? (amount * total) / sum : 0));
}

/** Whole numbers in proportion to `weights` that add up to `total`. Each is within one of its exact share. */
export function apportion(weights: readonly number[], total: number): number[] {
  const sum = weights.reduce((all, weight) => all + weight, 0);
  if (sum === 0) return weights.map(() => 0);
  const exact = weights.map((weight) => (weight * total) / sum);
  const spare = exact.reduce((left, share) => left - Math.floor(share), total);
  const shares = exact.map(Math.floor);
  const roundedUp = exact
    .map((share, index) => ({ index, remainder: share % 1 }))
    .sort((a, b) => b.remainder - a.remainder)
    .slice(0, spare);
  for (const { index } of roundedUp) shares[index] = (shares[index] ?? 0) + 1;
  return shares;
}

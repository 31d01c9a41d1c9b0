import { builtIns } from '@statusline-kit/config';
import type { Config, SegmentDefinition } from '@statusline-kit/core';
import { segmentsIn } from '@statusline-kit/core/internal';
import { outlineOf } from './outline';
import { exportedExpression } from './syntax/code';
import { readScope, spanOf } from './syntax/scope';
import { splice } from './syntax/text';
import type { Format, Origin } from './syntax/tree';

/** A segment that the config can list. */
export interface Offer {
  factory: Origin;
  definition: SegmentDefinition<unknown, unknown>;
}

/** Runs a config in place of the real one. Gives nothing if it has any problem. */
type Probe = (text: string, format: Format) => Promise<Config | null>;

/** The code with its config replaced by one row for each name, which holds a segment if the name is a factory. */
function probeOf(text: string, names: readonly string[]): string {
  const exported = exportedExpression(readScope(text));
  const row = '(f) => [typeof f === "function" && f.definition && { definition: f.definition, given: {} }]';
  return exported
    ? splice(text, { ...spanOf(exported), put: `({ lines: [${names.join(', ')}].map(${row}) })` })
    : text;
}

async function localOffers(text: string, used: readonly Origin[], probe: Probe): Promise<Offer[]> {
  const constants = [...readScope(text).bindings].filter(([, each]) => each.kind === 'constant');
  const called = used.filter(({ kind }) => kind === 'local').map(({ name }) => name);
  const names = [...new Set([...constants.map(([name]) => name), ...called])];
  const config = names.length > 0 ? await probe(probeOf(text, names), 'code') : null;
  return names.flatMap((name, row) =>
    segmentsIn(config?.lines?.[row]).map(
      ({ definition }): Offer => ({ factory: { kind: 'local', name }, definition }),
    ),
  );
}

/** The config's own segments, those of the packages that it uses or that were added, and the built-in ones. */
export async function catalogOf(
  text: string,
  format: Format,
  added: readonly string[],
  probe: Probe,
): Promise<Offer[]> {
  const used = outlineOf(text, format).rows.flatMap(({ entries }) =>
    entries.flatMap(({ factory }) => factory ?? []),
  );
  const offers = format === 'code' ? await localOffers(text, used, probe) : [];
  const packages = used.filter(({ kind }) => kind === 'package').map(({ name }) => name);
  for (const name of new Set([...packages, ...added])) {
    const config = await probe(JSON.stringify({ lines: [name] }), 'json');
    for (const { definition } of segmentsIn(config?.lines))
      offers.push({ factory: { kind: 'package', name }, definition });
  }
  for (const [name, { definition }] of builtIns)
    offers.push({ factory: { kind: 'built-in', name }, definition });
  return offers;
}

import * as core from '@statusline-kit/core';
import * as activity from '@statusline-kit/segment-activity';
import * as contextBar from '@statusline-kit/segment-context-bar';
import * as cost from '@statusline-kit/segment-cost';
import * as eta from '@statusline-kit/segment-eta';
import * as git from '@statusline-kit/segment-git';

function isFactory(value: unknown): value is core.SegmentFactory {
  return typeof value === 'function' && 'definition' in value;
}

/** Every factory that the packages export, by the name that a data config uses. */
export const builtIns: ReadonlyMap<string, core.SegmentFactory> = new Map(
  [core, activity, contextBar, cost, eta, git]
    .flatMap((exports): unknown[] => Object.values(exports))
    .filter(isFactory)
    .map((factory) => [factory.definition.name, factory]),
);

import { newReads, type Reads, stillHolds } from '../runner/reads';
import type { Outcome } from '../runner/slot';
import type { Page } from './cell';
import { type Drawing, drawErrorMark, drawSegment } from './drawing';
import type { LayoutRequest } from './frame';
import { type ViewOf, viewsOf } from './view';

/** What one segment drew at one width. */
export interface Render {
  outcome: Outcome;
  width: number;
  drawing: Drawing | null;
  /** Set when it threw. */
  failure?: { error: unknown };
  reads: Reads;
}

export type Renders = Map<string, Render>;

/** Gives the function that renders a segment, or reuses its `earlier` drawing. Each render is added to `renders`. */
export function rendererOf(
  request: LayoutRequest,
  page: Page,
  { earlier, renders }: { earlier?: Renders; renders: Renders },
): (outcome: Outcome, width: number) => Render {
  let viewOf: ViewOf | undefined;

  function stillStands({ outcome: then, reads, failure }: Render, { slot, status, data }: Outcome): boolean {
    const isPure = slot.isPure && typeof slot.when !== 'function';
    const isSame = then.slot === slot && then.status === status && then.data === data;
    return isPure && isSame && !failure && stillHolds(reads, request.moment);
  }

  function render(outcome: Outcome, width: number): Render {
    const { slot, status, data } = outcome;
    const reads = newReads(request.moment, slot.ttlMs);
    if (status === 'empty' || status === 'late') return { outcome, width, drawing: null, reads };
    if (status === 'error') return { outcome, width, drawing: drawErrorMark(slot, page.look), reads };
    try {
      viewOf ??= viewsOf(page, request);
      const view = viewOf(data ?? {}, slot, width, reads);
      return {
        outcome,
        width,
        drawing: request.supervise(slot, () => drawSegment(outcome, view, page)),
        reads,
      };
    } catch (error) {
      return { outcome, width, drawing: drawErrorMark(slot, page.look), failure: { error }, reads };
    }
  }

  return (outcome, width) => {
    const key = `${outcome.slot.id} ${width}`;
    const before = earlier?.get(key);
    const made =
      renders.get(key) ?? (before && stillStands(before, outcome) ? before : render(outcome, width));
    renders.set(key, made);
    return made;
  };
}

export function isSameRender(one: Render, other: Render): boolean {
  if (one === other) return true;
  const isSameState = one.outcome.status === other.outcome.status && !one.failure && !other.failure;
  return isSameState && JSON.stringify(one.drawing) === JSON.stringify(other.drawing);
}

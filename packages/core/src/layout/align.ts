import { type Page, widthOf } from './cell';
import { drawRun, type Plan } from './row';

/** Pads the blocks before each row's first gap so that they end in the same columns, as far as a row has room. */
export function align(plans: readonly Plan[], page: Page): void {
  for (let column = 0; ; column++) {
    const ends = plans.flatMap((plan) => {
      const [run] = plan.runs;
      const member = run?.blocks[column]?.members.at(-1);
      if (!run || !member) return [];
      const upToHere = drawRun({ ...run, blocks: run.blocks.slice(0, column + 1) }, page);
      return [{ plan, member, end: widthOf(upToHere, page), isLast: column === run.blocks.length - 1 }];
    });
    if (ends.length < 2) return;
    // A long last block has nothing after it to line up, and would only push the other rows apart.
    const furthest = Math.max(...ends.map(({ end, isLast }) => (isLast ? 0 : end)));
    for (const { plan, member, end } of ends) {
      const cells = furthest - end;
      if (cells <= 0 || cells > plan.spare) continue;
      member.pieces = [...member.pieces, { text: ' '.repeat(cells), background: member.style.background }];
      plan.spare -= cells;
    }
  }
}

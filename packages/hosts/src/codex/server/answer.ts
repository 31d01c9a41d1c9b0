/** Codex stops reading after an error, and its first versions also after a second without an answer. */
import { type Fields, fieldAt } from '@statusline-kit/core';
import { treeOf } from './tree';

/** How long a read waits for its own frame. */
const WAIT_MS = 400;
const NO_TREE = 'null';

/** Gives the function that answers a read with a tree. It never rejects. A frame that is late is the next answer. */
export function answerReads(
  draw: (snapshot: Fields) => Promise<string>,
  waitMs = WAIT_MS,
): (snapshot: Fields) => Promise<string> {
  let last: { thread: unknown; tree: string } | undefined;
  let drawing: Promise<void> | null = null;

  async function renew(snapshot: Fields, thread: unknown): Promise<void> {
    last = { thread, tree: treeOf(await draw(snapshot)) };
  }

  return async (snapshot) => {
    const thread = fieldAt(snapshot, 'thread.id');
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise((resolve) => {
      timer = setTimeout(resolve, waitMs);
    });
    // One at a time, so that a slow engine is not buried in requests.
    drawing ??= renew(snapshot, thread)
      .catch(() => {})
      .finally(() => {
        drawing = null;
      });
    await Promise.race([drawing, late]);
    clearTimeout(timer);
    return last && last.thread === thread ? last.tree : NO_TREE;
  };
}

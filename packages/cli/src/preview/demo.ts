import { clearScreenDown, moveCursor } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type DrawOptions,
  PROMPT,
  type Stage,
  sceneOf,
  situations,
  TURN_S,
} from '@statusline-kit/testing/preview';
import { emphasize, indented, print } from '../output/terminal';

const STEP_S = 3;
const STEP_MS = 100;
const STILLS_S = [12, 56, 134, TURN_S + 1];

/** Plays the sample turn: in place and speeded up in a terminal, or else as a few frames. */
export async function playDemo(stage: Stage, options: DrawOptions): Promise<void> {
  const { folder, draw } = stage.scratch();
  const setting = { folder, cwd: stage.sampleProject(), startAt: Date.now() };
  const rowsAt = async (elapsedS: number): Promise<string[]> => {
    const { lines } = await draw(sceneOf({ ...situations.idle, elapsedS }, setting), options);
    return indented(lines);
  };

  const { stdout } = process;
  // The cursor cannot be moved back over rows that have wrapped.
  const isLive = stdout.isTTY && process.env.TERM !== 'dumb' && options.columns <= stdout.columns;
  const pace = isLive ? `at ${(STEP_S * 1000) / STEP_MS} times its speed` : `in ${STILLS_S.length} frames`;
  await print([emphasize('dim', `A sample turn, ${pace}:`), '', emphasize('bold', `> ${PROMPT}`)]);
  if (!isLive) {
    for (const second of STILLS_S)
      await print(['', emphasize('dim', `After ${second} s`), ...(await rowsAt(second))]);
    return;
  }

  let height = 0;
  for (let second = 1; second < TURN_S + STEP_S; second += STEP_S) {
    const [rows] = await Promise.all([rowsAt(second), sleep(STEP_MS)]);
    stdout.cork();
    moveCursor(stdout, 0, -height);
    clearScreenDown(stdout);
    const printed = print([emphasize('dim', '─'.repeat(options.columns - 1)), ...rows]);
    stdout.uncork();
    await printed;
    height = rows.length + 1;
  }
}

import { unlinkSync } from 'node:fs';
import { tryTo } from '@statusline-kit/core/errors';
import type { Frame } from '@statusline-kit/core/runner';
import { type Watched, writeAtomically } from '@statusline-kit/core/state';

/** File times come from a coarser clock than `Date.now`, and can lag it by a tick. */
const FILE_CLOCK_LAG_MS = 20;
/** Past this, checking the files in `sh` is no cheaper than a refresh. */
const MAX_WATCHED = 400;

/** Where the launcher will look for this frame, and the digest of its inputs that it will compare. */
export interface FrameSlot {
  file: string;
  key: string;
}

/** Takes what `launcher.sh` passed out of the environment, so that no child sees it. */
export function takeLauncherHandover(env: NodeJS.ProcessEnv): { inputHead: string; slot: FrameSlot | null } {
  const { STATUSLINE_INPUT: input, STATUSLINE_FRAME: file, STATUSLINE_KEY: key } = env;
  if (input === undefined) return { inputHead: '', slot: null };
  delete env.STATUSLINE_INPUT;
  delete env.STATUSLINE_FRAME;
  delete env.STATUSLINE_KEY;
  return { inputHead: `${input}\n`, slot: file && key ? { file, key } : null };
}

interface Drawn {
  frame: Frame;
  /** The host's `cost.total_duration_ms` at the moment that the frame is for. */
  clock: number | null;
  watched: Watched;
  startedAt: number;
}

/**
 * Leaves the frame in the form that `launcher.sh` reads: the key; the clock values at which it starts to hold, is
 * due for renewal and stops holding; `+path` or `-path` for each file that was there or was not; `=row` twice for
 * each row; and `.`. The file is dated before anything was read, so whatever changed since is newer than it.
 */
export function saveForLauncher({ file, key }: FrameSlot, { frame, clock, watched, startedAt }: Drawn): void {
  const paths = [...watched].map(([path, exists]) => `${exists ? '+' : '-'}${path}`);
  const isReusable =
    frame.goodForMs > 0 && paths.length <= MAX_WATCHED && !paths.some((path) => path.includes('\n'));
  // Even when there is a new one: renaming over a file makes ext4 flush.
  tryTo(() => unlinkSync(file));
  if (clock === null || !isReusable) return;
  const times = [0, Math.min(frame.renewInMs, frame.goodForMs), frame.goodForMs];
  const span = times.map((ms) => Math.floor(clock + ms)).join(' ');
  const rows = frame.lines.flatMap((line) => [`=${line}`, `=${line}`]);
  tryTo(() =>
    writeAtomically(file, [key, span, ...paths, ...rows, '.\n'].join('\n'), startedAt - FILE_CLOCK_LAG_MS),
  );
}

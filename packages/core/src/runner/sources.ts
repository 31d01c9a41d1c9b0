import type { Files } from '../api/context';
import type { Input } from '../api/input';
import type { HostWindow } from '../host';
import { openDerive } from '../state/derive';
import { openFiles, type Watched } from '../state/files';
import { lentTo } from './data';
import { type Reads, readInput } from './reads';
import type { FrameRun } from './run';
import type { Slot } from './slot';

/** The input, the files and the host, for one reader. All that it reads of them is noted in `reads`. */
export interface Sources {
  reads: Reads;
  input: Input;
  files: Files;
  /** For stores, whose files are read again only when they have changed. */
  stored: Files;
  window: HostWindow;
}

/** Without a slot, they are for our own code. */
export function sourcesOf(run: FrameRun, reads: Reads, slot?: Slot): Sources {
  const { moment, adapter, request } = run;
  const deriveWith = (seen?: Watched): ReturnType<typeof openDerive> =>
    openDerive((key) => run.derivations.recall(key, 0), reads.files, seen);
  const copy = slot ? lentTo(slot, moment.input) : moment.input;
  const input = slot && !slot.isPure ? copy : readInput(reads, moment, copy);
  const files = openFiles(reads.files);
  const { env } = request;
  // A load that outlives its frame must see files as they are by then.
  const derive: ReturnType<typeof openDerive> = (key, work) =>
    deriveWith(run.isOpen ? moment.stamps : undefined)(key, work);
  // Logs are left out, since they can be large and are seldom read.
  const read = (path: string): string | null =>
    path.endsWith('.json') ? deriveWith()(path, (fresh) => fresh.read(path)) : files.read(path);
  return {
    reads,
    input,
    files,
    stored: { ...files, read },
    window: adapter.open({ input, env, files, derive }),
  };
}

import type { Reducer } from '../api/transcript';
import { fingerprint } from '../state/fingerprint';
import type { SessionCheckpoints } from './checkpoint-store';
import type { TranscriptFile } from './file';
import { CHUNK_BYTES } from './lines';
import { type Places, withoutQuotes, withQuotes } from './quotes';

/** File times move in ticks, so the time of a file that has just been written does not prove it unchanged. */
const SETTLED_MS = 2000;
const SAMPLE_BYTES = 1024;

/** A reducer's state after the lines before `offset`. */
export interface Checkpoint {
  state: unknown;
  /** Of the texts that the state may hold. */
  places: Places;
  offset: number;
  /** How far the file was looked at. It is past `offset` when the last line had no end. */
  seen: number;
}

/** In the store, a checkpoint has enough beside it to know its reducer and its file again. */
interface Identity extends Pick<Checkpoint, 'offset' | 'seen'> {
  rules: string;
  inode: number;
  modifiedAt: number;
  /** A fingerprint of the file's first bytes and of those just before `offset`. */
  sample: string;
}

interface OnDisk extends Identity {
  /** The state without its quotes. */
  json: string;
}

interface InMemory extends Identity, Checkpoint {
  toJSON(): OnDisk;
}

interface Owner {
  key: string;
  reducer: Reducer<unknown>;
  supervise<T>(run: () => T): T;
}

/** The checkpoints of one file. */
export interface Checkpoints {
  /** `null` when there is none, or it was made by other rules or from other bytes. */
  load(owner: Owner): Checkpoint | null;
  save(owner: Owner, checkpoint: Checkpoint): void;
  /** Forgets a state that can no longer be trusted. */
  revert(owner: Owner): void;
}

function inMemory(identity: Identity, { state, places }: Pick<Checkpoint, 'state' | 'places'>): InMemory {
  return { ...identity, state, places, toJSON: () => ({ ...identity, json: withoutQuotes(state, places) }) };
}

/** With `trustsFileTimes`, a file of the same size and time is taken as unchanged without being opened. */
export function openCheckpoints(
  file: TranscriptFile,
  store: SessionCheckpoints,
  trustsFileTimes: boolean,
): Checkpoints {
  const { inode, modifiedAt, size } = file;
  const rulesOf = ({ version, scope }: Reducer<unknown>): string =>
    `${file.format.version} ${version} ${scope}`;
  // Reducers that are caught up share their offsets, so each range is read once.
  const hashes = new Map<string, string>();

  function hash(start: number, end: number): string {
    const range = `${start} ${end}`;
    // Two bytes to a character, which halves the loop.
    const value = hashes.get(range) ?? fingerprint(file.read(start, end).toString('utf16le'));
    hashes.set(range, value);
    return value;
  }

  function sampleAt(offset: number): string {
    return hash(0, Math.min(offset, SAMPLE_BYTES)) + hash(Math.max(0, offset - SAMPLE_BYTES), offset);
  }

  function isOfThisFile(saved: Identity): boolean {
    if (saved.inode !== inode || saved.seen > size) return false;
    if (saved.seen === size) {
      const isUntouched = saved.modifiedAt === modifiedAt;
      if (isUntouched && (trustsFileTimes || Date.now() - modifiedAt > SETTLED_MS)) return true;
      // Written to, but no bigger. The sample misses a change in the middle, so read again if that is cheap.
      if (!isUntouched && size <= CHUNK_BYTES) return false;
    }
    return saved.sample === sampleAt(saved.offset);
  }

  return {
    load({ key, reducer, supervise }) {
      const saved = store.get<InMemory | OnDisk>(key);
      if (saved?.rules !== rulesOf(reducer) || !isOfThisFile(saved)) return null;
      if (!('json' in saved)) return saved;
      const { json, ...identity } = saved;
      const contents = supervise(() => withQuotes(json, file, reducer));
      const restored = contents && inMemory(identity, contents);
      if (restored) store.restore(key, restored);
      return restored;
    },
    save({ key, reducer }, checkpoint) {
      const { offset, seen } = checkpoint;
      const identity = { rules: rulesOf(reducer), inode, modifiedAt, sample: sampleAt(offset), offset, seen };
      store.set(key, inMemory(identity, checkpoint));
    },
    revert: ({ key }) => store.revert(key),
  };
}

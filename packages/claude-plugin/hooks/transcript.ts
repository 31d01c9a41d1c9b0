import { cluesOf } from '../../hosts/src/claude/transcript/clues';
import { contextChangeOf } from '../../hosts/src/claude/transcript/context-change';
import { fieldsOf } from '../../hosts/src/records/values';
import {
  type Evidence,
  emptyEvidence,
  note,
  noteCalls,
} from '../../segment-context-bar/src/portable/advice/evidence';
import { emptyLedger, enterChange, type Ledger } from '../../segment-context-bar/src/portable/ledger';

/** The most that the host reads for a mod in one call. */
const CHUNK_BYTES = 4 * 1024 * 1024;
const NEWLINE = 10;
const COMPACTION_MARK = '"compact_boundary"';
const CALL_MARK = '"tool_use"';

/** What only the pane needs. */
interface Advising {
  evidence: Evidence;
  /** How far each transcript has been searched for calls of MCP servers, by its path. */
  searched: Map<string, number>;
}

/** A transcript, as far as it has been read. */
export interface Reading {
  path: string;
  offset: number;
  ledger: Ledger;
  advising: Advising | null;
}

export interface TranscriptFile {
  path: string;
  size: number;
  read(offset: number, length: number): Promise<Uint8Array>;
}

export function bytesOf(base64: string): Uint8Array {
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

/** Where the chunk with the last compaction starts. Nothing before that is in the context. */
async function contextStart({ size, read }: TranscriptFile): Promise<number> {
  // Chunks overlap by half, so one of them holds the whole of the compaction's line.
  for (let start = size - CHUNK_BYTES / 2; start > 0; start -= CHUNK_BYTES / 2) {
    const text = new TextDecoder().decode(await read(start, CHUNK_BYTES));
    if (text.includes(COMPACTION_MARK, text.indexOf('\n'))) return start;
  }
  return 0;
}

/** Gives each whole line from `offset` on that has `mark` in it, and returns where the next line starts. */
async function eachRecord(
  file: TranscriptFile,
  offset: number,
  mark: string,
  take: (record: ReturnType<typeof fieldsOf>) => void,
): Promise<number> {
  let next = offset;
  while (next < file.size) {
    const bytes = await file.read(next, CHUNK_BYTES);
    // A line that fills a whole chunk is passed over.
    const end = bytes.lastIndexOf(NEWLINE) + 1 || (bytes.length === CHUNK_BYTES ? CHUNK_BYTES : 0);
    if (end === 0) break;
    for (const line of new TextDecoder().decode(bytes.subarray(0, end)).split('\n')) {
      try {
        if (line.includes(mark)) take(fieldsOf(JSON.parse(line)));
      } catch {
        // A damaged line costs only itself.
      }
    }
    next += end;
  }
  return next;
}

/** Reads the lines that were added since `earlier`, into the ledger that the segment keeps too. */
export async function readOn(
  earlier: Reading | null,
  file: TranscriptFile,
  isForPane: boolean,
): Promise<Reading> {
  const { path, size } = file;
  const isSame =
    earlier?.path === path && earlier.offset <= size && (earlier.advising !== null || !isForPane);
  const from = isSame
    ? earlier
    : { offset: await contextStart(file), ledger: emptyLedger(true), advising: null };
  const advising = isForPane ? (from.advising ?? { evidence: emptyEvidence(), searched: new Map() }) : null;
  let { ledger } = from;
  const offset = await eachRecord(file, from.offset, '{', (record) => {
    const change = contextChangeOf(record);
    if (change) ledger = enterChange(ledger, change);
    if (advising) for (const clue of cluesOf(record)) note(advising.evidence, clue, ledger.requests);
  });
  return { path, offset, ledger, advising };
}

/** Notes the MCP servers that a transcript has called since it was last searched. */
export async function readCalls({ evidence, searched }: Advising, file: TranscriptFile): Promise<void> {
  const from = searched.get(file.path) ?? 0;
  searched.set(
    file.path,
    await eachRecord(file, from, CALL_MARK, (record) => noteCalls(evidence, cluesOf(record))),
  );
}

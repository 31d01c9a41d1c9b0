import { contextChangeOf } from '../../hosts/src/claude/transcript/context-change';
import { fieldsOf } from '../../hosts/src/claude/transcript/values';
import { emptyLedger, enterChange, type Ledger } from '../../segment-context-bar/src/portable/ledger';

/** The most that the host reads for a mod in one call. */
const CHUNK_BYTES = 4 * 1024 * 1024;
const NEWLINE = 10;
const COMPACTION_MARK = '"compact_boundary"';

/** A transcript, as far as it has been read. */
export interface Reading {
  path: string;
  offset: number;
  ledger: Ledger;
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

function enterText(ledger: Ledger, line: string): Ledger {
  try {
    const change = contextChangeOf(fieldsOf(JSON.parse(line)));
    return change ? enterChange(ledger, change) : ledger;
  } catch {
    return ledger;
  }
}

/** Reads the lines that were added since `earlier`, into the ledger that the segment keeps too. */
export async function readOn(earlier: Reading | null, file: TranscriptFile): Promise<Reading> {
  const { path, size } = file;
  const isSame = earlier !== null && earlier.path === path && earlier.offset <= size;
  let { offset, ledger } = isSame ? earlier : { offset: await contextStart(file), ledger: emptyLedger(true) };
  while (offset < size) {
    const bytes = await file.read(offset, CHUNK_BYTES);
    // A line that fills a whole chunk is passed over.
    const end = bytes.lastIndexOf(NEWLINE) + 1 || (bytes.length === CHUNK_BYTES ? CHUNK_BYTES : 0);
    if (end === 0) break;
    ledger = new TextDecoder().decode(bytes.subarray(0, end)).split('\n').reduce(enterText, ledger);
    offset += end;
  }
  return { path, offset, ledger };
}

import type { TranscriptEvent } from '../api/transcript';
import type { TranscriptFormat } from '../host';
import { openTranscriptFile } from './file';
import { batchesOf } from './lines';

/** Gives every event of a file, in bounded memory. Lines count from 1. Only a regular file has events. */
export function scanTranscript(
  path: string,
  format: TranscriptFormat,
  onEvent: (event: TranscriptEvent, lineNumber: number) => void,
): void {
  const file = openTranscriptFile(path, format);
  if (file === null) return;
  let lineNumber = 0;
  try {
    for (const { lines } of batchesOf(file, 0)) {
      for (const { events } of lines) {
        lineNumber++;
        for (const event of events) onEvent(event, lineNumber);
      }
    }
  } finally {
    file.close();
  }
}

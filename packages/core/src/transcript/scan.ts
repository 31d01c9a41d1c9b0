import type { TranscriptEvent } from '../api/transcript';
import { openTranscriptFile } from './file';
import { batchesOf } from './lines';

/**
 * Gives every event of a file, in bounded memory. `fromByte` must be the start of a line, and lines are numbered
 * from 1 there. `endByte` is where a later scan should go on. A path that is not a regular file has no events.
 */
export function scanTranscript(
  path: string,
  onEvent: (event: TranscriptEvent, lineNumber: number) => void,
  fromByte = 0,
): { endByte: number } {
  const file = openTranscriptFile(path);
  let endByte = fromByte;
  let lineNumber = 0;
  try {
    for (const { lines, end, isFinal } of file ? batchesOf(file, fromByte) : []) {
      for (const { events } of lines) {
        lineNumber++;
        for (const event of events) onEvent(event, lineNumber);
      }
      if (isFinal || lines.some((line) => line.events.length > 0)) endByte = end;
    }
  } finally {
    file?.close();
  }
  return { endByte };
}

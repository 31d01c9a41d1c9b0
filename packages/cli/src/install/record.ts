import { existsSync } from 'node:fs';
import { isFields } from '@statusline-kit/core';
import { openFiles, writeAtomically } from '@statusline-kit/core/internal';
import { RECORD_FORMAT, recordFile } from '@statusline-kit/engine';
import * as z from 'zod';

const recordSchema = z.object({
  format: z.literal(RECORD_FORMAT),
  /** The folder under `app/` that is in use. */
  build: z.string(),
  /** The Node that ran `install`. */
  node: z.string(),
  /** The `statusLine` that ours replaced, as the JSON text that the user had. */
  previous: z.string().refine(isJson).nullable(),
  /** Its command, while it is drawn as a row of ours. */
  kept: z.string().nullable(),
});

export type InstallRecord = z.infer<typeof recordSchema>;

export type RecordReading =
  { state: 'ok'; record: InstallRecord } | { state: 'missing' | 'damaged' | 'newer'; record: null };

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export function readRecord(state: string): RecordReading {
  if (!existsSync(recordFile(state))) return { state: 'missing', record: null };
  const json = openFiles().json(recordFile(state));
  const { data } = recordSchema.safeParse(json);
  if (data) return { state: 'ok', record: data };
  const isNewer = isFields(json) && typeof json.format === 'number' && json.format > RECORD_FORMAT;
  return { state: isNewer ? 'newer' : 'damaged', record: null };
}

export function writeRecord(state: string, record: Omit<InstallRecord, 'format'>): void {
  writeAtomically(recordFile(state), `${JSON.stringify({ format: RECORD_FORMAT, ...record }, null, 2)}\n`);
}

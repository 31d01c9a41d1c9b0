import { existsSync } from 'node:fs';
import { isFields } from '@statusline-kit/core';
import { openFiles, writeAtomically } from '@statusline-kit/core/internal';
import { RECORD_FORMAT, recordFile } from '@statusline-kit/engine';
import { HOSTS, type KnownHost, parseSettings } from '@statusline-kit/hosts';
import * as z from 'zod';

const recordSchema = z.object({
  format: z.literal(RECORD_FORMAT),
  /** The folder under `app/` that is in use. */
  build: z.string(),
  /** The Node that ran `install`. */
  node: z.string(),
  /** The status line that ours replaced, as the JSON text that the user had. */
  previous: z
    .string()
    .refine((text) => text !== '' && parseSettings(text) !== undefined)
    .nullable(),
  /** Its command, while it is drawn as a row of ours. */
  kept: z.string().nullable(),
});

export type InstallRecord = z.infer<typeof recordSchema>;

export type RecordReading =
  { state: 'ok'; record: InstallRecord } | { state: 'missing' | 'damaged' | 'newer'; record: null };

export function readRecord(state: string, host: KnownHost): RecordReading {
  if (!existsSync(recordFile(state, host))) return { state: 'missing', record: null };
  const json = openFiles().json(recordFile(state, host));
  const { data } = recordSchema.safeParse(json);
  if (data) return { state: 'ok', record: data };
  const isNewer = isFields(json) && typeof json.format === 'number' && json.format > RECORD_FORMAT;
  return { state: isNewer ? 'newer' : 'damaged', record: null };
}

export function writeRecord(state: string, host: KnownHost, record: Omit<InstallRecord, 'format'>): void {
  writeAtomically(
    recordFile(state, host),
    `${JSON.stringify({ format: RECORD_FORMAT, ...record }, null, 2)}\n`,
  );
}

/** Each host that it is installed for has a record of its own. They share one build. */
export function readRecords(state: string): { host: KnownHost; record: InstallRecord }[] {
  return HOSTS.flatMap((host) => {
    const { record } = readRecord(state, host);
    return record ? { host, record } : [];
  });
}

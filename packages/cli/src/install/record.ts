import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isFields } from '@statusline-kit/core';
import { openFiles, writeAtomically } from '@statusline-kit/core/internal';
import { RECORD_FORMAT } from '@statusline-kit/engine';
import { hostNamed, type KnownHost, parseSettings } from '@statusline-kit/hosts';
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

export function readRecord(file: string): RecordReading {
  if (!existsSync(file)) return { state: 'missing', record: null };
  const json = openFiles().json(file);
  const { data } = recordSchema.safeParse(json);
  if (data) return { state: 'ok', record: data };
  const isNewer = isFields(json) && typeof json.format === 'number' && json.format > RECORD_FORMAT;
  return { state: isNewer ? 'newer' : 'damaged', record: null };
}

export function writeRecord(file: string, record: Omit<InstallRecord, 'format'>): void {
  writeAtomically(file, `${JSON.stringify({ format: RECORD_FORMAT, ...record }, null, 2)}\n`);
}

/** Each settings file that runs us has a record of its own. They share one build. */
export function readRecords(state: string): { host: KnownHost; file: string; record: InstallRecord }[] {
  return openFiles()
    .list(state)
    .flatMap((name) => {
      const parts = /^install(?:-(\w+)\.\w+)?\.json$/.exec(name);
      const [host, file] = [parts && hostNamed(parts[1]), join(state, name)];
      const record = host && readRecord(file).record;
      return record ? { host, file, record } : [];
    });
}

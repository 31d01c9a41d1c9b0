import type { Env } from '@statusline-kit/core/internal';
import type { KnownHost } from '@statusline-kit/hosts';
import { backedUpStatusLines } from './backups';
import { isOurCommand } from './ours';
import { type RecordReading, readRecord } from './record';

/** Reads the install record for a command that will replace it, which one of a newer format forbids. */
export function readRecordToChange(file: string): RecordReading {
  const reading = readRecord(file);
  if (reading.state !== 'newer') return reading;
  throw new Error(
    `${file} was written by a newer statusline-kit, so nothing was changed. ` +
      'Use that version, or delete the file and run this command again.',
  );
}

/** The status line that ours replaced. Where the record is lost or names ours, the backups still know it. */
export function replacedStatusLine({ record }: RecordReading, host: KnownHost, env: Env): string | null {
  const { commandOf } = host.setup.syntax;
  if (record && !isOurCommand(commandOf(record.previous), env)) return record.previous;
  return backedUpStatusLines(host, env).find((json) => !isOurCommand(commandOf(json), env)) ?? null;
}

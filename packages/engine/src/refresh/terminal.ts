import { closeSync, constants, openSync } from 'node:fs';
import { WriteStream } from 'node:tty';
import { tryTo } from '@statusline-kit/core/internal';

/** A terminal's width now. It is open only for that instant, and never becomes ours, so it can close with its host. */
export function columnsOf(device: string): number | null {
  let columns: number | null = null;
  tryTo(() => {
    const fd = openSync(device, constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
    try {
      const stream = new WriteStream(fd);
      columns = stream.columns;
      stream.destroy();
    } finally {
      closeSync(fd);
    }
  });
  return columns;
}

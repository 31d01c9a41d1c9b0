import type { TranscriptEvent } from '@statusline-kit/core';
import type { Session } from '../history/read';

/**
 * Gives each event with the time at which it reached the file. A block that knows its stop reason was written
 * with its message's last block, whatever its own timestamp says; showing it sooner would leak the future.
 */
export function asWritten(
  session: Session,
  onEvent: (event: TranscriptEvent, writtenAt: number | null) => void,
): void {
  let held: TranscriptEvent[] = [];
  let message: { id: string; endedAt: number } | null = null;
  function release(): void {
    for (const event of held) onEvent(event, Math.max(message?.endedAt ?? 0, event.at ?? 0));
    held = [];
    message = null;
  }
  session((event) => {
    const isBlock = event.type === 'message';
    if (isBlock ? event.id !== message?.id : event.type === 'turn-start' || event.type === 'turn-end')
      release();
    if (isBlock && event.stopReason !== null) message = { id: event.id, endedAt: event.at ?? 0 };
    if (message) held.push(event);
    else onEvent(event, event.at);
  });
  release();
}

import { fstatSync } from 'node:fs';
import { isatty } from 'node:tty';
import { parseArgs } from 'node:util';
import { runCommand } from './commands/program';
import { RENEW_FLAG, renewFrame } from './launcher/renew';
import { BACKGROUND_FLAG, workInBackground } from './refresh/background';
import { type Flags, refresh } from './refresh/refresh';

/** `null` when the arguments ask for something other than a frame. */
function frameFlags(args: string[]): Flags | null {
  if (args.length === 0) return {};
  try {
    const options = {
      json: { type: 'boolean' },
      config: { type: 'string' },
      now: { type: 'string' },
    } as const;
    return parseArgs({ args, options }).values;
  } catch {
    return null;
  }
}

function isTypedAt(): boolean {
  // After a plain stat of a pipe, Node 20's `realpathSync` takes that stale result and stops following links.
  return fstatSync(0, { bigint: true }).isCharacterDevice() && isatty(0);
}

/** `afterFrame` runs once a frame is printed, just before the process ends. */
export function main(afterFrame: () => void): void {
  const args = process.argv.slice(2);
  if (args[0] === BACKGROUND_FLAG) return void workInBackground();
  if (args[0] === RENEW_FLAG) return void renewFrame();
  const flags = frameFlags(args);
  if (!flags) return void runCommand(args);
  void (isTypedAt() ? runCommand(['--help']) : refresh(flags, afterFrame));
}

#!/usr/bin/env node
/** The `statusline` bin. A refresh loads only the client; every other command is in a bundle of its own. */
import { fstatSync } from 'node:fs';
import { isatty } from 'node:tty';
import { parseArgs } from 'node:util';
import { type Flags, refresh } from '@statusline-kit/runtime/client';
import { runCommand } from './commands/program';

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

const args = process.argv.slice(2);
const flags = frameFlags(args);
if (flags) void (isTypedAt() ? runCommand(['--help']) : refresh(flags));
else void runCommand(args);

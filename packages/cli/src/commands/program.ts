import { withCommand } from '@statusline-kit/config/manage';
import { messageOf } from '@statusline-kit/core/internal';
import { Command } from 'commander';
import { version } from '../../../../package.json';
import { invocation } from '../install/invocation';
import { printable } from '../output/report';
import { hostOption, passHostOn } from './host-option';

const DESCRIPTION = `A status line for Claude Code. Claude Code pipes JSON to this command, and shows what it prints.
Run "statusline install" to set that up, or "statusline preview" to see it here.`;

/** Runs one of `commands`. A command fails by throwing an error whose message says what to do next. */
export async function runProgram(commands: ((program: Command) => void)[], args: string[]): Promise<void> {
  const program = new Command('statusline')
    .description(withCommand(DESCRIPTION, invocation(process.env)))
    .version(version)
    .enablePositionalOptions()
    .option('--json', 'print the frame and each segment as one line of JSON')
    .option('--config <file>', 'use this config, and trust it')
    .option('--now <epoch-ms>', 'set the clock that segments see')
    .addOption(hostOption())
    .hook('preSubcommand', passHostOn);
  for (const register of commands) register(program);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    console.error(printable(`statusline: ${withCommand(messageOf(error), invocation(process.env))}`));
    process.exitCode = 1;
  }
}

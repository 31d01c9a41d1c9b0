import { type Command, Option } from 'commander';
import { type SessionsFlags, showSessions } from '../sessions/show';

/** For the help and for mistakes. With valid flags, `main.ts` runs the command without this bundle. */
export function registerSessions(program: Command): void {
  program
    .command('sessions')
    .description('list the open windows: which wait for you, which failed, which work, which are done')
    .option('--watch', 'keep it up to date; arrows choose a window, Enter goes there, q quits')
    .addOption(
      new Option('--jump [id]', 'go to that window, or to the one that most needs you').conflicts([
        'json',
        'tmux',
        'watch',
      ]),
    )
    .option('--json', 'print the list as one line of JSON')
    .addOption(new Option('--tmux', "print one short line for tmux's status bar").conflicts('json'))
    // Named here directly, its bundle would be loaded for every command.
    .action((flags: SessionsFlags) => showSessions(flags));
}

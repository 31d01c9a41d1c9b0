import { runCommand } from './commands/program';

export function main(): void {
  void runCommand(process.argv.slice(2));
}

import type { Command } from 'commander';
import { say } from '../output/report';
import { changePackages } from '../packages/change';
import { removePackage } from '../packages/remove';

export function registerRemove(program: Command): void {
  program
    .command('remove')
    .description('remove a package that add installed')
    .argument('<package>', "the package's name")
    .action((name: string) => {
      changePackages(process.env, () => removePackage(name, process.env));
      say([`Removed ${name}. If a config names it, take it out there too.`]);
    });
}

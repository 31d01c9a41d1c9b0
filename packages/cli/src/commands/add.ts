import type { Command } from 'commander';
import { say, shortPath } from '../output/report';
import { addPackage } from '../packages/add';
import { changePackages } from '../packages/change';
import { usageOf } from '../packages/usage';

export function registerAdd(program: Command): void {
  program
    .command('add')
    .description('install a segment package, which then runs as trusted code')
    .argument('<package>', 'an npm name, a tarball, a folder or a git URL')
    .action((spec: string) => {
      const { env } = process;
      if (process.stdout.isTTY) say([`Adding ${spec}…`]);
      const { name, version, linkedTo, factories } = changePackages(env, () => addPackage(spec.trim(), env));
      const link = linkedTo ? `, as a link to ${shortPath(linkedTo, env)}` : '';
      say([`Added ${version ? `${name} ${version}` : name}${link}.`, '', ...usageOf(name, factories)]);
    });
}

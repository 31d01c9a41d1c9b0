import type { Command } from 'commander';
import { createPackage } from '../create/create';
import { runningPackage } from '../install/app';
import { invocation } from '../install/invocation';

export function registerCreate(program: Command): void {
  program
    .command('create')
    .description('start a segment package, in a new folder statusline-segment-<name>')
    .argument('<name>', "the segment's name, such as weather or @you/weather")
    .action((name: string) => {
      const { folder } = createPackage(name, { parent: process.cwd(), kit: runningPackage() });
      console.log(`Created ${folder}. The segment is in src/index.ts. Next:

  cd ${folder}
  npm install
  npm test
  npm run preview

To show it in Claude Code, run this there: ${invocation(process.env)} add .`);
    });
}

import { stopEngines } from '@statusline-kit/engine';
import { stateDir } from '@statusline-kit/hosts';
import type { Command } from 'commander';
import { counted, say } from '../output/report';

async function stop(): Promise<void> {
  const count = await stopEngines(stateDir(process.env));
  say([
    count === 0
      ? 'No engine was running.'
      : `Stopped ${counted(count, 'engine')}. An open window starts a new one at its next refresh.`,
  ]);
}

export function registerStop(program: Command): void {
  program.command('stop').description("end the engines that draw this profile's windows").action(stop);
}

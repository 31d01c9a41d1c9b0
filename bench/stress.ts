/** `npm run stress [-- --seed N]`. It needs a POSIX system, and gives up after 15 minutes. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { stressWithMutations } from './stress/mutations';
import { stressWithWindows } from './stress/windows';

const STORM = { windows: 20, refreshes: 2000 };
const MUTATED_REFRESHES = 600;
const TIME_LIMIT_MS = 15 * 60_000;

const { values } = parseArgs({ options: { seed: { type: 'string' } } });
const seed = Number(values.seed ?? Date.now() % 1_000_000);
const root = realpathSync(mkdtempSync(join(tmpdir(), 'statusline-stress-')));
setTimeout(() => {
  throw new Error(`Not finished after 15 minutes. The state is in ${root}`);
}, TIME_LIMIT_MS).unref();

console.log(`Seed ${seed}`);
const { killed, struck, turns, faults } = await stressWithWindows(join(root, 'windows'), seed, STORM);
console.log(
  `${STORM.windows} windows, ${STORM.refreshes} refreshes, ${killed} clients killed, ${struck} engines killed or frozen, ${turns} turns: ${faults.length} faults`,
);
const mutated = await stressWithMutations(join(root, 'mutations'), seed, MUTATED_REFRESHES);
console.log(
  `${MUTATED_REFRESHES} refreshes on mutated stdin, transcripts, configs and state: ${mutated.length} faults`,
);

if (faults.length + mutated.length === 0) {
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
} else {
  console.error([...faults, ...mutated, `The state is in ${root}`].join('\n'));
  process.exitCode = 1;
}

/** The watchdog's thread. When a config's code blocks the engine or floods its memory, it notes whose, and ends the engine. */
import { workerData } from 'node:worker_threads';
import { killTree } from '@statusline-kit/core/internal';
import { killChildren, markBusy, saveFaults } from '../folder';
import { type Fault, HUNG_AFTER_MS } from '../protocol';
import { CELL, type WatchedEngine } from './cells';

const SAMPLE_MS = 25;
/** Growth this sudden is the doing of the code that has just run. */
const FLOOD = { bytes: 400 * 1024 * 1024, withinMs: 5000 };

const { cells, folder, group, faults }: WatchedEngine = workerData;
const read = (cell: keyof typeof CELL): number => Atomics.load(cells, CELL[cell]);

/** Time is counted in samples, so a process that was suspended or starved blames nobody. */
function nextFault(): Omit<Fault, 'at'> {
  const heldMs = new Map<number, number>();
  let memory = { bytes: 0, at: -Infinity };
  for (;;) {
    const turns = read('turns');
    const hasTurned = turns % 2 === 0;
    Atomics.wait(cells, CELL.turns, turns, hasTurned ? Infinity : SAMPLE_MS);

    const [bytes, at] = [process.memoryUsage.rss(), performance.now()];
    if (at - memory.at > FLOOD.withinMs) memory = { bytes, at };
    if (bytes - memory.bytes > FLOOD.bytes) return { owner: read('lastRun'), kind: 'memory' };

    const owner = read('running');
    if (read('turns') !== turns) heldMs.clear();
    else if (owner !== 0) {
      heldMs.set(owner, (heldMs.get(owner) ?? 0) + SAMPLE_MS);
      if ((heldMs.get(owner) ?? 0) >= read('limitMs')) return { owner, kind: 'blocked' };
      // A client must not replace the engine before the culprit is known.
      if (folder) markBusy(folder, HUNG_AFTER_MS);
    }
  }
}

const fault = nextFault();
if (folder) {
  saveFaults(folder, [...faults, { ...fault, at: Date.now() }]);
  killChildren(folder);
}
void killTree(group);

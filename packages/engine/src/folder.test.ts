import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import {
  isBusy,
  isEngineFolder,
  makeEngineFolder,
  markBusy,
  removeEngineFolder,
  savedFaults,
  saveFaults,
} from './folder';

test("an engine's folder tells others that it is busy, and what ended it", () => {
  const folder = makeEngineFolder();
  onTestFinished(() => removeEngineFolder(folder));
  expect([isEngineFolder(folder), isBusy(folder), savedFaults(folder)]).toEqual([true, false, undefined]);
  markBusy(folder, 60_000);
  const faults = [{ owner: 1, kind: 'blocked', at: 2 }];
  saveFaults(folder, faults);
  expect([isBusy(folder), savedFaults(folder)]).toEqual([true, faults]);
  markBusy(folder, -1000);
  expect(isBusy(folder)).toBe(false);
  removeEngineFolder(folder);
  expect(existsSync(folder)).toBe(false);
});

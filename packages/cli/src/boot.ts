#!/usr/bin/env node
/** The `statusline` bin. It starts `main.ts`, built as `refresh.cjs`, from V8's compiled code where it can. */
import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { Script } from 'node:vm';
import { tryTo } from '@statusline-kit/core/errors';
import { fingerprint, stateDir, under, writeAtomically } from '@statusline-kit/core/state';
import type * as Main from './main';

/** V8 compiles a function at its first call, so the first few runs each add to the saved code. */
const LEARNING_RUNS = 4;
/** Later runs may take other paths again, as when the first prompt is sent. */
const RELEARN_AFTER_MS = 10 * 60_000;
/** After the code come the file's time in seconds, and the number of runs that have added to it. */
const TRAILER_BYTES = 7;

interface SavedCode {
  code: Buffer;
  runs: number;
  savedAt: number;
}

/** V8 would crash on a damaged byte. The file is backdated to the time it ends with, which any write undoes. */
function readCode(file: string): SavedCode | null {
  try {
    // For bytes, `readFileSync` does much more, which in cold JavaScript takes 0.3 ms.
    const descriptor = openSync(file, 'r');
    const stats = fstatSync(descriptor);
    const bytes = Buffer.allocUnsafeSlow(stats.size);
    const end = readSync(descriptor, bytes, 0, bytes.length, 0) - TRAILER_BYTES;
    closeSync(descriptor);
    const savedAt = bytes.readUIntLE(end, 6) * 1000;
    return savedAt === stats.mtimeMs
      ? { code: bytes.subarray(0, end), runs: bytes[end + 6] ?? 0, savedAt }
      : null;
  } catch {
    return null;
  }
}

const bundle = under(__dirname, 'refresh.cjs');
const stats = statSync(bundle);
const identity = fingerprint(
  `${stats.ino} ${stats.size} ${stats.ctimeMs} ${process.version} ${process.arch}`,
);
const codeFile = under(stateDir(process.env), 'cache', `code-${identity}`);
const saved = readCode(codeFile);
// The build makes the bundle one function, so that its text need not be copied into a wrapper.
const script = new Script(readFileSync(bundle, 'utf8'), { filename: bundle, cachedData: saved?.code });

function saveCode(): void {
  const runs = saved && !script.cachedDataRejected ? saved.runs : 0;
  if (saved && runs >= LEARNING_RUNS && Date.now() - saved.savedAt < RELEARN_AFTER_MS) return;
  // An even number, since some file systems keep times in steps of two seconds.
  const seconds = Math.floor(Date.now() / 2000) * 2 - 4;
  const trailer = Buffer.alloc(TRAILER_BYTES, Math.min(runs + 1, LEARNING_RUNS));
  trailer.writeUIntLE(seconds, 0, 6);
  tryTo(() => writeAtomically(codeFile, Buffer.concat([script.createCachedData(), trailer]), seconds * 1000));
}

const loaded: { exports?: typeof Main } = {};
script.runInThisContext()(loaded, require, __dirname, bundle);
loaded.exports?.main(saveCode);

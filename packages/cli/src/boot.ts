#!/usr/bin/env node
/** The `statusline` bin. It starts `main.ts`, built as `refresh.cjs`, from V8's compiled code where it can. */
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { fingerprint, stateDir, tryTo, writeAtomically } from '@statusline-kit/core/engine';
import type * as Main from './main';

/** V8 compiles a function at its first call, so the first few runs each add to the saved code. */
const LEARNING_RUNS = 4;
/** Later runs may take other paths again, as when the first prompt is sent. */
const RELEARN_AFTER_MS = 10 * 60_000;

interface SavedCode {
  code: Buffer;
  runs: number;
  savedAt: number;
}

/** V8 trusts this code blindly and would crash on a damaged byte, so the file holds it twice, then a run count. */
function readCode(file: string): SavedCode | null {
  try {
    const bytes = readFileSync(file);
    const length = (bytes.length - 1) / 2;
    const code = bytes.subarray(0, length);
    if (!code.equals(bytes.subarray(length, -1))) return null;
    return { code, runs: bytes.at(-1) ?? 0, savedAt: statSync(file).mtimeMs };
  } catch {
    return null;
  }
}

const bundle = join(__dirname, 'refresh.cjs');
const { size, ctimeMs } = statSync(bundle);
const identity = fingerprint(`${bundle} ${size} ${ctimeMs} ${process.version} ${process.arch}`);
const codeFile = join(stateDir(process.env), 'cache', `code-${identity}`);
const saved = readCode(codeFile);
const script = new Script(
  `(function (module, require, __dirname, __filename) {${readFileSync(bundle, 'utf8')}\n})`,
  {
    filename: bundle,
    cachedData: saved?.code,
  },
);

function saveCode(): void {
  const runs = saved && !script.cachedDataRejected ? saved.runs : 0;
  if (saved && runs >= LEARNING_RUNS && Date.now() - saved.savedAt < RELEARN_AFTER_MS) return;
  const code = script.createCachedData();
  tryTo(() =>
    writeAtomically(codeFile, Buffer.concat([code, code, Buffer.of(Math.min(runs + 1, LEARNING_RUNS))])),
  );
}

const loaded: { exports?: typeof Main } = {};
script.runInThisContext()(loaded, require, __dirname, bundle);
loaded.exports?.main(saveCode);

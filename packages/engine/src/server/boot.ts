/** Starts the engine from V8's compiled code of an earlier start, which spares a first frame a third of its time. */
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { tryTo, under, versionOf, writeAtomically } from '@statusline-kit/core/internal';
import { stateDir } from '@statusline-kit/hosts';
import { serverIn } from '../protocol';
import type * as Server from './main';

const server = serverIn(__dirname);
const cacheFile = under(stateDir(process.env), 'cache', 'statusline-kit-code');
const heading = Buffer.from(`${process.version} ${versionOf(server)}\n`);

/** V8 runs damaged code without checking it, so the file holds it twice, and the two must agree. */
function savedCode(): Buffer | undefined {
  let saved = Buffer.alloc(0);
  tryTo(() => {
    saved = readFileSync(cacheFile);
  });
  const half = (saved.length + heading.length) / 2;
  const code = saved.subarray(heading.length, half);
  return heading.equals(saved.subarray(0, heading.length)) && code.equals(saved.subarray(half))
    ? code
    : undefined;
}

const cachedData = savedCode();
const source = `(function(module,exports,require,__filename,__dirname){${readFileSync(server, 'utf8')}\n})`;
const script = new Script(source, { filename: server, cachedData });
const loaded: { exports: Partial<typeof Server> } = { exports: {} };
script.runInThisContext()(loaded, loaded.exports, require, server, __dirname);

// By then, all that a first frame needs has been compiled.
void loaded.exports.start?.(() => {
  if (cachedData && !script.cachedDataRejected) return;
  const code = script.createCachedData();
  tryTo(() => writeAtomically(cacheFile, Buffer.concat([heading, code, code])));
});

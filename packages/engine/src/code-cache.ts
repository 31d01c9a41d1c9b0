/** Loads a bundle from the code that V8 compiled in an earlier run, which spares a start about a third of its time. */
import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { tryTo, under, versionOf, writeAtomically } from '@statusline-kit/core/internal';
import { stateDir } from '@statusline-kit/hosts';

export interface Bundle<Exports> {
  exports: Partial<Exports>;
  /** Keeps what has been compiled so far, unless it was loaded. V8's flags must be as they were at the start. */
  saveCode(): void;
}

/** V8 runs damaged code without checking it, so the file holds it twice, and the two must agree. */
function savedCode(file: string, heading: Buffer): Buffer | undefined {
  let saved = Buffer.alloc(0);
  tryTo(() => {
    saved = readFileSync(file);
  });
  const half = (saved.length + heading.length) / 2;
  const code = saved.subarray(heading.length, half);
  return heading.equals(saved.subarray(0, heading.length)) && code.equals(saved.subarray(half))
    ? code
    : undefined;
}

/** `name` tells its saved code from that of other bundles. */
export function loadBundle<Exports>(bundle: string, name: string): Bundle<Exports> {
  const state = stateDir(process.env);
  const file = under(state, 'cache', `statusline-kit-${name}-code`);
  const heading = Buffer.from(`${process.version} ${versionOf(bundle)}\n`);
  const cachedData = savedCode(file, heading);
  const source = `(function(module,exports,require,__filename,__dirname){${readFileSync(bundle, 'utf8')}\n})`;
  const script = new Script(source, { filename: bundle, cachedData });
  const loaded = { exports: {} };
  script.runInThisContext()(loaded, loaded.exports, require, bundle, dirname(bundle));
  return {
    exports: loaded.exports,
    saveCode() {
      if ((cachedData && !script.cachedDataRejected) || !existsSync(state)) return;
      const code = script.createCachedData();
      tryTo(() => writeAtomically(file, Buffer.concat([heading, code, code])));
    },
  };
}

import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { API_VERSION, type Env } from '@statusline-kit/core/internal';
import { PROFILE_VARIABLE, withoutWindow } from '@statusline-kit/hosts';
import * as z from 'zod';
import { binOf, runningPackage } from '../install/app';
import { parseJsonFrame } from '../output/json-frame';

const PROBE_FILE = 'probe.js';
const PROBE_LIMIT_MS = 20_000;

const factoriesSchema = z.array(
  z.object({ exportName: z.string(), name: z.string(), apiVersion: z.number() }),
);

export type ExportedFactory = z.infer<typeof factoriesSchema>[number];

/** A config whose one segment reports a package's factories, and calls none of them. */
function probeConfig(packageName: string): string {
  return `
    const { defineSegment } = require('statusline-kit');
    const isFactory = (value) => typeof value === 'function' && 'definition' in value;
    let load;
    try {
      const exported = require(${JSON.stringify(packageName)});
      load = () => Object.entries(isFactory(exported) ? { default: exported } : { ...exported })
        .filter(([, value]) => isFactory(value))
        .map(([exportName, { definition: { name, apiVersion = 1 } }]) => ({ exportName, name, apiVersion }));
    } catch (error) {
      load = () => Promise.reject(error);
    }
    module.exports = { budgetMs: 5000, lines: [[defineSegment({ name: 'probe', load, render: () => '' })()]] };
  `;
}

/**
 * The segment factories of a package that is installed in the scratch project `folder`. It is loaded as a
 * refresh would load it, and in a process of its own. Throws the cause when a config could not use it.
 */
export function inspectPackage(packageName: string, folder: string, env: Env): ExportedFactory[] {
  const config = join(folder, PROBE_FILE);
  writeFileSync(config, probeConfig(packageName));
  const { stdout } = spawnSync(process.execPath, [binOf(runningPackage()), '--json', '--config', config], {
    cwd: folder,
    env: { ...withoutWindow(env, 1000), [PROFILE_VARIABLE]: folder, NO_COLOR: '1' },
    input: '{}',
    encoding: 'utf8',
    timeout: PROBE_LIMIT_MS,
    killSignal: 'SIGKILL',
  });
  const frame = parseJsonFrame(stdout);
  const probe = frame?.segments.find(({ name }) => name === 'probe');
  const notice = frame?.lines.map((line) => line.split(`${PROBE_FILE}: `)[1]).find(Boolean);
  const problem = notice?.replace(/^\.\.[^:]*/, (path) => join(folder, path)) ?? probe?.error;
  const { data: factories } = factoriesSchema.safeParse(probe?.data);
  if (problem || !factories) throw new Error(`it does not load: ${problem ?? 'it never finishes'}`);

  if (factories.length === 0) {
    throw new Error('it exports no segment. Its default export must be the result of defineSegment().');
  }
  const needed = Math.min(...factories.map(({ apiVersion }) => apiVersion));
  if (needed > API_VERSION) {
    throw new Error(
      `it needs version ${needed} of the segment API, and this statusline-kit has version ${API_VERSION}. ` +
        'Upgrade statusline-kit first.',
    );
  }
  return factories;
}

import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildNamed } from '@statusline-kit/config';
import type { Config, Fields } from '@statusline-kit/core';
import {
  copyPath,
  type Env,
  type Frame,
  type HostAdapter,
  newSharedCaches,
  type Problem,
  removePath,
} from '@statusline-kit/core/internal';
import { claude, DEFAULT_HOST, type KnownHost, withoutWindow } from '@statusline-kit/hosts';
import { runnerFor } from '../runner';
import { makeSampleProject } from './sample-project';
import { type Scene, type Situation, sceneOf } from './situations';

/** How long a preview waits for work that a refresh would leave unfinished. */
const SETTLE_MS = 5000;
/** Once a segment has used up all of that, the other drawings of that config do not wait as long. */
const IMPATIENT_MS = 500;

export interface DrawOptions {
  config: Config;
  /** The terminal's width. */
  columns: number;
  notices?: readonly Problem[];
}

/** A throwaway state folder, so that nothing drawn here reaches the user's history or ledger. */
export interface Scratch {
  folder: string;
  draw(scene: Scene, options: DrawOptions): Promise<Frame>;
}

export interface Stage {
  /** With `realState`, it starts from a copy of what segments have stored there. */
  scratch(realState?: string): Scratch;
  /** The folder of a sample repository. */
  sampleProject(): string;
  /** Draws a situation in a scratch folder of its own. Claude works in `cwd`, or else in the sample project. */
  drawSituation(
    situation: Situation,
    options: DrawOptions,
    at?: { cwd?: string; now?: number },
  ): Promise<Frame>;
}

/** A sample's transcript is Claude Code's on every host, and alone tells what is going on. Its input is what that host would send, and no more. */
function asHostHasIt(
  { input, isSample }: Scene,
  { adapter, setup }: KnownHost,
): { adapter: HostAdapter; input: Fields } {
  if (!isSample || adapter === claude) return { adapter, input };
  return {
    adapter: {
      ...adapter,
      transcript: claude.transcript,
      models: { ...adapter.models, isSame: () => true },
      open(sources) {
        const window = adapter.open(sources);
        return { ...window, host: { ...window.host, status: () => null } };
      },
    },
    input: setup.sampleInput(claude.parseInput(JSON.stringify(input)).input),
  };
}

/** Opens a temporary folder in which the real pipeline draws previews. It is removed when the process ends. */
export function openStage(userEnv: Env, host = DEFAULT_HOST): Stage {
  const root = mkdtempSync(join(tmpdir(), 'statusline-preview-'));
  process.once('exit', () => removePath(root));
  const withHang = new WeakSet<Config>();
  /** So that git, say, is asked once for all the situations. */
  const sharedCaches = new WeakMap<Config, ReturnType<typeof newSharedCaches>>();
  const complete = host.adapter.completeInputs?.(() => null);
  let project: string | undefined;
  const sampleProject = (): string => (project ??= makeSampleProject(root, userEnv));

  function scratch(realState?: string): Scratch {
    const folder = mkdtempSync(join(root, 'scratch-'));
    const state = join(folder, 'statusline');
    const stored = realState && join(realState, 'data');
    if (stored && existsSync(stored)) copyPath(stored, join(state, 'data'));
    return {
      folder,
      async draw(scene, { config, columns, notices }) {
        const env = withoutWindow(userEnv, columns);
        const { adapter, input } = asHostHasIt(scene, host);
        const rawInput = JSON.stringify(input);
        const parsed = adapter.parseInput(rawInput);
        parsed.input.transcript_path =
          typeof scene.input.transcript_path === 'string' ? scene.input.transcript_path : null;
        if (complete && !scene.isSample) parsed.input = complete(parsed.input, env);
        const caches = sharedCaches.get(config) ?? newSharedCaches();
        sharedCaches.set(config, caches);
        const runner = runnerFor(state, { adapter, sharedCaches: caches });
        const frame = await runner
          .draw({
            config,
            build: buildNamed('preview'),
            rawInput,
            parsed,
            env,
            now: scene.now,
            notices,
            settleMs: withHang.has(config) ? IMPATIENT_MS : SETTLE_MS,
          })
          .finally(runner.stop);
        if (frame.segments.some(({ status }) => status === 'late')) withHang.add(config);
        return frame;
      },
    };
  }

  return {
    scratch,
    sampleProject,
    async drawSituation(situation, options, { cwd = sampleProject(), now = Date.now() } = {}) {
      const { folder, draw } = scratch();
      const scene = sceneOf(situation, { folder, cwd, startAt: now - situation.elapsedS * 1000 });
      const frame = await draw(scene, options);
      removePath(folder);
      return frame;
    },
  };
}

import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { evaluate } from '@statusline-kit/config';
import {
  addedPackages,
  type Build,
  buildConfig,
  extend,
  grantTrust,
  homeConfig,
  isDataFile,
  isHomeConfig,
  nearestConfig,
  openSources,
  parseData,
  resolveConfig,
  type Sources,
  sha256,
  sourceOf,
} from '@statusline-kit/config/manage';
import type { Config } from '@statusline-kit/core';
import {
  describeProblem,
  type Env,
  homeDir,
  messageOf,
  oneAtATime,
  openFiles,
} from '@statusline-kit/core/internal';
import { stateDir } from '@statusline-kit/hosts';
import { catalogOf, type Offer } from './catalog';
import { clearanceOf } from './clearance';
import { openConfigFile } from './file';
import { writeOutPresets } from './presets';
import { formatOf, parseSource } from './syntax/source';
import type { Format } from './syntax/tree';

const IMPORTS_CHANGED = 'It imports a file that has changed or is not trusted. Run "statusline trust".';

export interface DraftRequest {
  /** From `--config`. */
  explicitFile: string | null;
  /** Where to look for a project's config. With `null`, the home config is edited. */
  projectDir: string | null;
  env: Env;
  /** The code of a config that is yet to be made. */
  starter(file: string): string;
}

/** What a text would draw with. */
export interface Trial {
  /** `null` when it does not load. */
  config: Config | null;
  problems: string[];
}

/** A config that is open for editing. */
export interface Draft {
  file: string;
  format: Format;
  isHome: boolean;
  /** Whether there is nothing on disk yet, and `text` is the default. */
  isNew: boolean;
  /** As it was opened. */
  text: string;
  catalog: readonly Offer[];
  tryOut(text: string): Promise<Trial>;
  /** Whether something else has written or removed the file since it was opened or saved. */
  hasChanged(): boolean;
  /** Replaces the file, whatever it holds. Gives a warning if it could not stay trusted. */
  save(text: string): Promise<string | null>;
}

function fileFor({ explicitFile, projectDir, env }: DraftRequest): string {
  if (explicitFile !== null) return resolve(explicitFile);
  const nearest = projectDir === null ? null : nearestConfig(resolve(projectDir));
  if (nearest !== null && !isHomeConfig(nearest, env)) return nearest;
  return homeConfig(env) ?? join(resolve(homeDir(env)), 'statusline.config.ts');
}

function defaultText(format: Format, code: () => string): string {
  return format === 'code'
    ? code()
    : writeOutPresets(parseSource(format === 'json' ? '{}\n' : 'lines:\n', format)).text;
}

async function open(path: string, request: DraftRequest): Promise<Draft | null> {
  const { env } = request;
  const state = stateDir(env);
  const opening = openSources();
  const file = openConfigFile(path, opening);
  const format = formatOf(path);
  const isHome = isHomeConfig(path, env);
  const isOwn = isHome || request.explicitFile !== null;
  const isNew = !file.text?.trim();
  const text = file.text && !isNew ? file.text : defaultText(format, () => request.starter(path));
  // Its messages about a slip are better than those of a parser that only notes places.
  if (isDataFile(path)) parseData(path, text);
  const clearance = isNew ? null : clearanceOf(path, env, opening);
  if (!isOwn && !isNew && !clearance) return null;

  // Resolving the home config ends the bundler's process.
  const queue = oneAtATime();
  async function build(
    candidate: string,
    as = format,
  ): Promise<{ result: Build; sources: Sources; needsTrust: boolean }> {
    const sources = openSources();
    const mayRun = (): boolean =>
      isOwn || (clearance?.covers(sources) ?? Object.keys(sources.hashes()).length === 0);
    try {
      const source = sourceOf(
        { path: as === format ? path : `probe.${as}`, file: file.realPath, text: candidate },
        state,
        sources,
      );
      const result = await queue(() =>
        buildConfig(source, { state, sources, evaluate, mayRun, keepsBundler: true }),
      );
      return { result, sources, needsTrust: source.needsTrust };
    } catch (error) {
      return {
        result: { state: 'broken', problems: [{ cause: messageOf(error) }] },
        sources,
        needsTrust: false,
      };
    }
  }

  return {
    file: path,
    format,
    isHome,
    isNew,
    text,
    catalog: await catalogOf(text, format, addedPackages(state), async (probe, as) => {
      const { result } = await build(probe, as);
      return result.state === 'current' && (as === 'code' || result.problems.length === 0)
        ? result.evaluated.config
        : null;
    }),
    hasChanged: file.hasChanged,
    async tryOut(candidate) {
      const { result } = await build(candidate);
      if (result.state === 'refused') return { config: null, problems: [IMPORTS_CHANGED] };
      const problems = result.problems.map(describeProblem);
      if (result.state === 'broken') return { config: null, problems };
      const { config } = result.evaluated;
      if (!config.extends || isHome) return { config, problems };
      const home = await queue(() =>
        resolveConfig({ projectDir: null, explicitFile: null, env, files: openFiles() }),
      );
      return { config: extend(home.config, config), problems };
    },
    async save(candidate) {
      const content = file.write(candidate);
      if (isOwn && !clearance) return null;
      const { result, sources, needsTrust } = await build(candidate);
      if (!needsTrust) return null;
      if (result.state === 'broken')
        return 'It does not load, so it is not trusted. Mend it, then save again.';
      if (result.state === 'refused' || clearance?.covers(sources) === false) return IMPORTS_CHANGED;
      grantTrust(
        path,
        { [realpathSync.native(path)]: sha256(content), ...sources.hashes() },
        result.bundle,
        state,
      );
      return null;
    },
  };
}

/** Opens the config in force. Throws a message for the user, and runs nothing, when that is not trusted. */
export async function openDraft(request: DraftRequest): Promise<Draft> {
  const path = fileFor(request);
  const draft = await open(path, request).catch((error: unknown) => {
    throw new Error(`cannot edit ${path}: ${messageOf(error)}`);
  });
  if (draft) return draft;
  throw new Error(
    `${path} is not trusted as it is now, and drawing it would run its code. ` +
      'Read it and run "statusline trust", or edit your own line with "statusline edit --home".',
  );
}

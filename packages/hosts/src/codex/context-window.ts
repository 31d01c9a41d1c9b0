import type { Files, Input } from '@statusline-kit/core';
import { type Env, openFiles, under } from '@statusline-kit/core/internal';
import { blocksOf, countOf, fieldsOf } from '../records/values';
import { codexHome, configFile } from './names';

/** Of a model's limit, Codex gives the first share as the context window, and compacts at the second. */
const WINDOW_PERCENT = 95;
const COMPACTION_PERCENT = 90;

/** A number at the top level of the user's settings. Two of those are not worth a TOML parser in every engine. */
export function chosenNumber(key: string, env: Env, files: Files): number | null {
  const [topLevel = ''] = (files.read(configFile(env)) ?? '').split(/^\s*\[/m, 1);
  const digits = new RegExp(`^\\s*${key}\\s*=\\s*([\\d_]+)`, 'm').exec(topLevel)?.[1];
  return Number(digits?.replaceAll('_', '')) || null;
}

/** The user can only bring it forward. */
export function compactionPoint(window: number, chosen: number | null): number {
  return Math.min(Math.round((window * COMPACTION_PERCENT) / WINDOW_PERCENT), chosen ?? Infinity);
}

/** From the list of models that Codex keeps once it is signed in. */
function listedSize(model: string, env: Env): number | null {
  const files = openFiles();
  if (chosenNumber('model_context_window', env, files) !== null) return null;
  const { models } = fieldsOf(files.json(under(codexHome(env), 'models_cache.json')));
  const listed = fieldsOf(blocksOf(models).find(({ slug }) => slug === model));
  const percent = countOf(listed.effective_context_window_percent) ?? WINDOW_PERCENT;
  return Math.floor(((countOf(listed.context_window) ?? 0) * percent) / 100) || null;
}

const sizes = new Map<string, number | null>();

/** A snapshot has no size before the first reply or during a compaction, and the context's row would come and go. */
export function withWindowSize(input: Input, env: Env): Input {
  const { model, context_window: context } = input;
  if (model.id === null) return input;
  if (context.context_window_size !== null || !sizes.has(model.id))
    sizes.set(model.id, context.context_window_size ?? listedSize(model.id, env));
  return { ...input, context_window: { ...context, context_window_size: sizes.get(model.id) ?? null } };
}

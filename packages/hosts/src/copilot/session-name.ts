import { dirname, join } from 'node:path';
import type { Files } from '@statusline-kit/core';
import { captionOf } from '@statusline-kit/core/internal';
import { fieldsIn } from '../records/values';

/** The first line of the top-level `name`. A YAML parser for this one key would be in every window's engine. */
const NAME = /^name: (?:[|>]\S*\s+(.+)|'((?:[^'\n]|'')*)|("(?:[^"\\\n]|\\.)*)|(.+))/m;

/** The name that Copilot keeps beside a session's transcript. It starts as the first prompt. */
export function readSessionName(transcript: string, files: Files): string | null {
  const yaml = files.read(join(dirname(transcript), 'workspace.yaml')) ?? '';
  const [, block, single, double, plain] = NAME.exec(yaml) ?? [];
  const quoted = double ? fieldsIn(`{"name":${double}"}`).name : single?.replaceAll("''", "'");
  return captionOf(block ?? quoted ?? plain);
}

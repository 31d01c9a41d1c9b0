import { buildNamed } from '@statusline-kit/config';
import { resolveConfig } from '@statusline-kit/config/manage';
import { type Env, openFiles } from '@statusline-kit/core/internal';
import { type ListWords, listWordsIn, templatesOf } from '@statusline-kit/sessions';

/** The phrases of the config that is in force in this folder. */
export async function wordsInForce(env: Env): Promise<ListWords> {
  const request = { projectDir: process.cwd(), explicitFile: null, env, files: openFiles() };
  const { config, buildId } = await resolveConfig(request);
  return listWordsIn(templatesOf(config, buildNamed(buildId)));
}

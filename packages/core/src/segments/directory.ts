import { basename, isAbsolute, relative, sep } from 'node:path';
import type { Content } from '../api/content';
import { defineSegment } from '../api/segment';
import { INPUT_ONLY_TTL_MS } from './lifetime';

export interface DirectoryOptions {
  /**
   * `project`, the default, starts at the project's folder: `widgets/src/api`. `name` is the last folder alone,
   * and `full` is the whole path, with `~` for the home folder.
   */
  path: 'name' | 'project' | 'full';
}

interface DirectoryData {
  path: string;
  /** The path as the `path` option asks for it. */
  shown: string;
}

const defaults: DirectoryOptions = { path: 'project' };
const NARROWEST_CELLS = 16;

/** `path` with `name` standing for `folder`, or `null` when it lies elsewhere. */
function below(folder: string, name: string, path: string): string | null {
  const rest = relative(folder, path);
  if (rest.split(sep)[0] === '..' || isAbsolute(rest)) return null;
  return rest ? `${name}${sep}${rest}` : name;
}

/** `pathToFileURL` would start Node's URL parser, which takes 0.4 ms. Core encodes whatever is not ASCII. */
function fileUrl(path: string): string {
  const slashed = path.replaceAll(sep, '/').replace(/[%?#\\]/g, encodeURIComponent);
  return slashed.startsWith('//')
    ? `file:${slashed}`
    : `file://${slashed.startsWith('/') ? '' : '/'}${slashed}`;
}

/** The folder that Claude is working in, as a link. */
export const directory = defineSegment({
  name: 'directory',
  defaults,
  schema: { path: { enum: ['name', 'project', 'full'] } },
  priority: 60,
  ttlMs: INPUT_ONLY_TTL_MS,
  load({ input, options, env }): DirectoryData | null {
    const path = input.workspace.current_dir ?? input.cwd;
    if (!path) return null;
    if (options.path === 'name') return { path, shown: basename(path) || path };
    const project = options.path === 'project' && input.workspace.project_dir;
    const home = env.HOME ?? env.USERPROFILE;
    const inProject = project && project !== home && below(project, basename(project), path);
    return { path, shown: inProject || (home && below(home, '~', path)) || path };
  },
  value: ({ data }): string => data.path,
  render({ data, glyph, truncate }): Content {
    const parts = data.shown.split(sep);
    const name = parts.at(-1) || data.shown;
    const ends = [parts[0], glyph({ unicode: '…', ascii: '...' }), name].join(sep);
    const icon = glyph({ unicode: '', ascii: '', nerd: '\uf07b ' });
    const link = fileUrl(data.path);
    const texts = [data.shown, ...(parts.length > 3 ? [ends] : []), name, truncate(name, NARROWEST_CELLS)];
    return { forms: texts.map((text) => [icon, { text, link }]) };
  },
});

import { basename, isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Content, type Context, defineSegment } from '@statusline-kit/core';

export type DirectoryOptions = {
  path: 'name' | 'project' | 'full' | 'absolute' | 'fish';
  depth?: number;
};

interface DirectoryData {
  path: string;
  /** The path as the `path` option asks for it. */
  shown: string;
  /** `null` over SSH, where a click would look for the folder on the wrong machine. */
  link: string | null;
}

const defaults: Required<DirectoryOptions> = { path: 'project', depth: 0 };
const NARROWEST_CELLS = 16;

/** `path` with `name` standing for `folder`, or `null` when it lies elsewhere. */
function below(folder: string, name: string, path: string): string | null {
  const rest = relative(folder, path);
  if (rest.split(sep)[0] === '..' || isAbsolute(rest)) return null;
  return rest ? `${name}${sep}${rest}` : name;
}

function withInitials(path: string): string {
  const initial = (part: string): string => /^\.?./u.exec(part)?.[0] ?? '';
  return path
    .split(sep)
    .map((part, at, parts) => (at === 0 || at === parts.length - 1 ? part : initial(part)))
    .join(sep);
}

function written(path: string, { input, options, env }: Context<DirectoryOptions>): string {
  if (options.path === 'absolute') return path;
  if (options.path === 'name') return basename(path) || path;
  const project = options.path === 'project' && input.workspace.project_dir;
  const home = env.HOME ?? env.USERPROFILE;
  const inProject = project && project !== home && below(project, basename(project), path);
  const short = inProject || (home && below(home, '~', path)) || path;
  return options.path === 'fish' ? withInitials(short) : short;
}

function lastFolders(path: string, depth: number): string {
  const parts = path.split(sep).filter(Boolean);
  const home = parts[0] === '~' ? parts.splice(0, 1) : [];
  return depth > 0 && parts.length > depth ? [...home, '...', ...parts.slice(-depth)].join(sep) : path;
}

/** The folder that Claude is working in, as a link. */
export const directory = defineSegment({
  name: 'directory',
  description: 'The current working folder (cwd)',
  keywords: ['cwd', 'pwd', 'path', 'folder', 'project', 'dir'],
  defaults,
  schema: {
    path: {
      enum: ['name', 'project', 'full', 'absolute', 'fish'],
      description: 'From the project, the last name alone, from ~, whole, or with initials as in fish.',
    },
    depth: { type: 'integer', minimum: 0, description: 'How many folders to show from the end; 0 for all.' },
  },
  fields: { path: 'The whole path', shown: 'The path as the options ask for it', link: 'Its file: address' },
  priority: 60,
  pure: true,
  load(context): DirectoryData | null {
    const path = context.input.workspace.current_dir ?? context.input.cwd;
    if (!path) return null;
    const link = context.env.SSH_CONNECTION ? null : pathToFileURL(path).href;
    return { path, shown: lastFolders(written(path, context), context.options.depth), link };
  },
  value: ({ data }): string => data.path,
  render({ data, glyph, truncate }): Content {
    const parts = data.shown.split(sep);
    const name = parts.at(-1) || data.shown;
    const ends = [parts[0], glyph({ unicode: '…', ascii: '...' }), name].join(sep);
    const icon = glyph({ unicode: '', ascii: '', nerd: '\uf07b ' });
    const link = data.link ?? undefined;
    const texts = [data.shown, ...(parts.length > 3 ? [ends] : []), name, truncate(name, NARROWEST_CELLS)];
    return { forms: texts.map((text) => [icon, { text, link }]) };
  },
});

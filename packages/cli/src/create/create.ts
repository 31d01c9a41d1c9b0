import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packKit } from './kit-tarball';
import { type Names, namesFor } from './names';
import { templateFiles } from './template';

function isTaken(path: string): boolean {
  return existsSync(path) && !(statSync(path).isDirectory() && readdirSync(path).length === 0);
}

/** Writes a segment package in a new folder of `parent`, with a copy of the statusline-kit at `kit` to build on. */
export function createPackage(name: string, { parent, kit }: { parent: string; kit: string }): Names {
  const names = namesFor(name);
  const folder = join(parent, names.folder);
  if (isTaken(folder))
    throw new Error(`${folder} already exists. Choose another name, or move it away first.`);

  for (const [path, contents] of Object.entries(templateFiles(names, packKit(kit)))) {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, contents, { flag: 'wx' });
  }
  return names;
}

import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Fields } from '@statusline-kit/core';
import { copyPath, removePath } from '@statusline-kit/core/internal';

export interface KitTarball {
  fileName: string;
  version: string;
  contents: Buffer;
}

/** Packs a built copy of statusline-kit, so that a new package can depend on it without a registry. */
export function packKit(kit: string): KitTarball {
  if (!existsSync(join(kit, 'dist', 'index.d.ts'))) {
    throw new Error(`The build in ${kit} has no types. Run "npm run build" in your clone of statusline-kit.`);
  }
  const manifest: Fields & { name: string; version: string } = JSON.parse(
    readFileSync(join(kit, 'package.json'), 'utf8'),
  );
  const fileName = `${manifest.name}-${manifest.version}.tgz`;
  const stage = mkdtempSync(join(tmpdir(), 'statusline-kit-'));
  try {
    copyPath(join(kit, 'dist'), join(stage, 'dist'));
    // These need the repository, which an installed copy lacks.
    const { scripts, workspaces, ...shipped } = manifest;
    writeFileSync(join(stage, 'package.json'), JSON.stringify(shipped, null, 2));
    // npm is a batch file on Windows, which only a shell can start.
    const npm = spawnSync('npm pack --offline --no-update-notifier --pack-destination . --loglevel error', {
      cwd: stage,
      shell: true,
      encoding: 'utf8',
    });
    if (npm.status !== 0) {
      throw new Error(
        `"npm pack" failed. Check that npm is installed and on your PATH.\n${npm.stderr}`.trim(),
      );
    }
    return { fileName, version: manifest.version, contents: readFileSync(join(stage, fileName)) };
  } finally {
    removePath(stage);
  }
}

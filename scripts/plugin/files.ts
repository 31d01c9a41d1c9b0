// What the plugin is made of. Paths are from the repository's root, and stay the same in the plugin.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ts from 'typescript';
import manifest from '../../package.json';

const PLUGIN = 'packages/claude-plugin';
const CORE = { name: '@statusline-kit/core', types: `${PLUGIN}/hooks/core-types` };

const README = `# statusline-kit ${manifest.version}

${manifest.description}.

This is the built plugin, which \`npm run plugin:branch\` writes from the source and docs on the main branch. In Claude
Code, add this branch as a marketplace, install \`statusline-kit@statusline-kit\`, and run \`/statusline-kit:setup\`.
`;

function copy(paths: readonly string[], folder: string): void {
  for (const path of paths) cpSync(path, join(folder, path), { recursive: true });
}

function writeJson(file: string, value: unknown): void {
  writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** These modules and all that they import, types too, since Claude Code compiles a mod from its source. */
export function copyModules(entries: readonly string[], folder: string): void {
  const options = { noLib: true, types: [], moduleResolution: ts.ModuleResolutionKind.Bundler };
  const paths = { [CORE.name]: [resolve(`${CORE.types}.ts`)] };
  const program = ts.createProgram(entries, { ...options, paths, jsx: ts.JsxEmit.Preserve });
  for (const { fileName, text } of program.getSourceFiles()) {
    const path = relative('.', fileName);
    if (path.includes('node_modules')) continue;
    const types = relative(dirname(path), CORE.types).replaceAll(sep, '/');
    mkdirSync(join(folder, dirname(path)), { recursive: true });
    writeFileSync(join(folder, path), text.replaceAll(`from '${CORE.name}'`, `from '${types}'`));
  }
}

/** All that Claude Code itself reads: the manifests, the commands, the skill and the mod. */
export function copyPlugin(folder: string): void {
  const manifests = ['.claude-plugin/marketplace.json', '.claude-plugin/plugin.json'];
  const parts = ['commands', 'scripts', 'skills', 'hooks/hooks.json'].map((part) => `${PLUGIN}/${part}`);
  // The skill sends Claude to these.
  const docs = ['configuration', 'segments', 'writing-a-segment'].map((page) => `docs/${page}.md`);
  copy([...manifests, ...parts, ...docs, '.gitattributes', 'LICENSE'], folder);
  copyModules([`${PLUGIN}/hooks/register.tsx`], folder);
  writeFileSync(join(folder, 'README.md'), README);
}

/** The built package. esbuild is a native program for each platform, so it is locked here and fetched by set-up. */
export function copyProgram(folder: string): void {
  const { scripts, devDependencies, workspaces, packageManager, ...published } = manifest;
  const { name, version, dependencies } = published;
  const lock: { packages: Record<string, unknown> } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const esbuild = Object.entries(lock.packages).filter(([path]) =>
    /^node_modules\/@?esbuild(\/|$)/.test(path),
  );
  const packages = { '': { name, version, dependencies }, ...Object.fromEntries(esbuild) };
  copy(['dist'], folder);
  writeJson(join(folder, 'package.json'), published);
  writeJson(join(folder, 'package-lock.json'), {
    name,
    version,
    lockfileVersion: 3,
    requires: true,
    packages,
  });
}

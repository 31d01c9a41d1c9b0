import { existsSync, lstatSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { addedPackages, folderOf, isHomeConfig, packageDir } from '@statusline-kit/config/manage';
import { type Env, openFiles, removePath, withLock, writeAtomically } from '@statusline-kit/core/internal';
import { CLAUDE_FOLDER, stateDir } from '@statusline-kit/hosts';
import { runningPackage } from '../install/app';

// A config names these files in its first line. The other ways to give it types reach too far: npm takes a
// `~/node_modules`, and tsc a `~/tsconfig.json`, for the root of every folder below that has none of its own.

/** An ambient module can only re-export another bare name, so each package gets a second one in this scope. */
const ALIASES = '@statusline-types';

const typesDir = (env: Env): string => join(stateDir(env), 'types');

/** Where a config's editor finds them. A project has a stand-in, so that one line suits the whole team. */
function typesDirFor(config: string, env: Env): string {
  return isHomeConfig(config, env)
    ? typesDir(env)
    : join(folderOf(config), CLAUDE_FOLDER, 'statusline', 'types');
}

/** The first line of a TypeScript or JavaScript config. */
export function typesReference(config: string, env: Env): string {
  const path = relative(dirname(config), join(typesDirFor(config, env), 'index.d.ts')).replaceAll('\\', '/');
  return `/// <reference path="${isAbsolute(path) || path.startsWith('../') ? path : `./${path}`}" />`;
}

function hasTypes(folder: string): boolean {
  const files = openFiles();
  const manifest = files.read(join(folder, 'package.json')) ?? '';
  const names = ['.', 'dist'].flatMap((part) => files.list(join(folder, part)));
  return (
    /"(types|typings)"\s*:|\.[cm]?ts"/.test(manifest) || names.some((name) => /\.d\.[cm]?ts$/.test(name))
  );
}

function declareModule(name: string, body: string[]): string {
  return `declare module '${name}' {\n${body.map((line) => `  ${line}\n`).join('')}}\n`;
}

function declarePackage(name: string, folder: string, aliasesDir: string): string {
  if (!hasTypes(folder)) {
    return declareModule(name, [
      "const factory: import('statusline-kit').SegmentFactory<unknown, Record<string, unknown>>;",
      'export default factory;',
    ]);
  }
  const alias = `package-${name.replace('/', '+')}`;
  const link = join(aliasesDir, alias);
  mkdirSync(dirname(link), { recursive: true, mode: 0o700 });
  // Unlike a symbolic link, a junction needs no privilege on Windows.
  symlinkSync(folder, link, 'junction');
  return declareModule(name, [
    `export * from '${ALIASES}/${alias}';`,
    `export { default } from '${ALIASES}/${alias}';`,
  ]);
}

/** Another status line can have a folder of types at the same place. Each of our files names us, or our folder. */
function writeUnlessForeign(file: string, text: string | Buffer): void {
  const old = openFiles().read(file);
  if (!old || /statusline(-kit|\/types\/)/.test(old)) writeAtomically(file, text);
}

/** Brings `<state>/types/` up to date with this copy of statusline-kit and the added packages. */
export function linkEditorTypes(env: Env): void {
  withLock(typesDir(env), () => writeTypes(env));
}

function writeTypes(env: Env): void {
  const state = stateDir(env);
  const dist = join(runningPackage(), 'dist');
  const aliasesDir = join(typesDir(env), 'node_modules', ALIASES);
  const copy = (name: string, folder: string): void =>
    writeUnlessForeign(join(folder, name), readFileSync(join(dist, name)));

  removePath(aliasesDir);
  // Copies, because the running package may be in npx's cache.
  for (const name of openFiles().list(dist)) if (name.endsWith('.d.cts')) copy(name, join(aliasesDir, 'kit'));
  writeAtomically(join(aliasesDir, 'kit', 'package.json'), '{ "types": "index.d.cts" }\n');
  if (existsSync(join(dist, 'schema.json'))) copy('schema.json', typesDir(env));

  const declarations = [
    declareModule('statusline-kit', [`export * from '${ALIASES}/kit';`]),
    ...addedPackages(state).map((name) => declarePackage(name, packageDir(state, name), aliasesDir)),
  ];
  writeUnlessForeign(join(typesDir(env), 'index.d.ts'), declarations.join('\n'));
}

/** Gives a config the types that its first line or `$schema` asks for. In a project, git ignores them. */
export function provideEditorTypes(config: string, env: Env): void {
  if (!/statusline\/types\/(index\.d\.ts|schema\.json)/.test(openFiles().read(config) ?? '')) return;
  linkEditorTypes(env);
  const folder = typesDirFor(config, env);
  // A repository can hold links, and these files must not land where one points.
  const isLinked = [folder, dirname(folder), dirname(dirname(folder))].some((each) =>
    lstatSync(each, { throwIfNoEntry: false })?.isSymbolicLink(),
  );
  if (folder === typesDir(env) || isLinked) return;
  const real = (name: string): string => join(typesDir(env), name);
  const standIns = {
    'index.d.ts': `/// <reference path="${real('index.d.ts').replaceAll('\\', '/')}" />\n`,
    'schema.json': `${JSON.stringify({ $ref: pathToFileURL(real('schema.json')).href })}\n`,
  };
  if (!existsSync(folder)) writeAtomically(join(folder, '.gitignore'), '*\n');
  for (const [name, text] of Object.entries(standIns)) writeUnlessForeign(join(folder, name), text);
}

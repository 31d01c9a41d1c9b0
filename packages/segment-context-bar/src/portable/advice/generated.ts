const LOCKFILE =
  /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json|go\.sum|Package\.resolved|gradle\.lockfile|(?:yarn|bun|deno|Cargo|Gemfile|Podfile|Pipfile|poetry|uv|pdm|pixi|composer|pubspec|mix|flake)\.lock)$/;

const COMPILED =
  /(?:\.min\.(?:js|css)|\.(?:[cm]?js|css)\.map|\.tsbuildinfo|\.pb\.go|_pb2\.py|\.g\.dart|\.generated\.\w+)$/;

/** Many projects keep source in `build/` or `out/`, so those names alone are no evidence. */
const OUTPUT_FOLDER =
  /^(?:.*?\/)??(?:dist|\.next|\.nuxt|\.svelte-kit|target\/(?:debug|release)|build\/(?:static|generated|intermediates)|coverage\/lcov-report)(?=\/)/;

/** Claude reads a dependency to learn how it works, and no pattern can be made of the other paths. */
const NOT_OURS = /^(?:~|\w:)|(?:^|\/)(?:node_modules|site-packages|vendor|\.\.)\//;

/** A pattern, from `folder` or else from the root, that covers a generated file. `null` for any other file. */
export function generatedPattern(path: string, folder: string): string | null {
  const [file = '', root = ''] = [path, `${folder}/`].map((text) => text.replaceAll('\\', '/'));
  const relative = file.startsWith(root) ? file.slice(root.length) : file.replace(/^\.\//, '');
  if (NOT_OURS.test(relative)) return null;
  // Outside the project, a `dist` is more likely that of an installed program.
  const output = !relative.startsWith('/') && OUTPUT_FOLDER.exec(relative)?.[0];
  if (output) return `${output}/**`;
  return LOCKFILE.test(relative) || COMPILED.test(relative) ? relative : null;
}

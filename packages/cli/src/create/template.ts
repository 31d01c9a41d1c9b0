import { API_VERSION } from '@statusline-kit/core/internal';
import { devDependencies as tools } from '../../../../package.json';
import type { KitTarball } from './kit-tarball';
import type { Names } from './names';

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

function manifest(names: Names, kitVersion: string, kitPath: string): object {
  return {
    name: names.package,
    version: '0.1.0',
    description: `The ${names.segment} segment for statusline-kit, the status line for Claude Code`,
    keywords: ['statusline-segment', 'statusline-kit', 'claude-code'],
    license: 'MIT',
    type: 'module',
    engines: { node: '>=20' },
    types: './dist/index.d.ts',
    exports: { '.': { types: './dist/index.d.ts', default: './dist/index.js' } },
    files: ['dist'],
    scripts: {
      build: 'tsup',
      prepare: 'tsup --silent',
      test: 'vitest run',
      preview: 'statusline preview --config preview.config.ts --watch',
    },
    // Optional, so that npm never fetches it: the copy that draws the line supplies the API.
    peerDependencies: { 'statusline-kit': `>=${kitVersion}` },
    peerDependenciesMeta: { 'statusline-kit': { optional: true } },
    devDependencies: {
      '@types/node': tools['@types/node'],
      'statusline-kit': `file:${kitPath}`,
      tsup: tools.tsup,
      typescript: tools.typescript,
      vite: tools.vite,
      vitest: tools.vitest,
    },
  };
}

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2022',
    module: 'ESNext',
    moduleResolution: 'Bundler',
    strict: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: ['src', 'preview.config.ts'],
};

// Without files of their own, both tools would take the config of whatever project is above the folder.
const TSUP_CONFIG = `import { defineConfig } from 'tsup';

export default defineConfig({ entry: ['src/index.ts'], format: 'esm', dts: true, clean: true });
`;

const VITEST_CONFIG = `import { defineConfig } from 'vitest/config';

export default defineConfig({ test: { include: ['src/**/*.test.ts'], testTimeout: 30_000 } });
`;

const source = ({ segment }: Names): string => `import { defineSegment } from 'statusline-kit';

export default defineSegment({
  name: '${segment}',
  apiVersion: ${API_VERSION},
  defaults: {
    /** The word before your name. */
    greeting: 'Hello',
  },

  // Gathers JSON data. It may wait, and returns null when there is nothing to show.
  async load({ cache, exec }) {
    const user = await cache('user', { ttlMs: 60_000 }, async () => {
      const { stdout } = await exec('git', ['config', 'user.name']);
      return stdout.trim();
    });
    return { user };
  },

  // Draws the data. The longest form that fits is shown.
  render({ data, options }) {
    const user = { text: data.user || 'stranger', role: 'accent' } as const;
    return { forms: [[options.greeting, ', ', user], user] };
  },
});
`;

const TEST = `import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import segment from './index';

const exec = { 'git config user.name': 'octocat\\n' };

test('greets the git user', async () => {
  const { text } = await draw(segment({ greeting: 'Hi' }), { exec });
  expect(text).toBe('Hi, octocat');
});

test('keeps only the name in a narrow window', async () => {
  const { text } = await draw(segment(), { exec, width: 12 });
  expect(text).toBe('octocat');
});

conformance(test, segment(), { exec });
`;

const PREVIEW_CONFIG = `import { defineConfig, model } from 'statusline-kit';
import segment from './src/index';

export default defineConfig({ lines: [[model(), segment()]] });
`;

const readme = (names: Names, kitPath: string): string => `# ${names.package}

A segment for statusline-kit, the status line for Claude Code.

\`\`\`text
Hello, octocat
\`\`\`

## Use

\`\`\`sh
statusline add ${names.package}
\`\`\`

That prints the lines to add to your config. In a JSON config:

\`\`\`json
{ "lines": [["model", { "use": "${names.package}", "greeting": "Hi" }]] }
\`\`\`

| Option | Default | Meaning |
|---|---|---|
| \`greeting\` | \`"Hello"\` | The word before your name. |

## Develop

| Command | What it does |
|---|---|
| \`npm install\` | Installs the tools, and builds. |
| \`npm test\` | Draws the segment through the real runner. |
| \`npm run preview\` | Draws it in the terminal, again at each save. |
| \`npm run build\` | Builds \`dist/\`. |
| \`statusline add .\` | Links this folder to your own status line, which then follows each build. |
| \`npm publish\` | Builds and publishes it. |

\`${kitPath}\` is the copy of statusline-kit that the package is built and tested with.
Commit it. It is not published.
`;

/** The files of a new segment package, by path. */
export function templateFiles(names: Names, kit: KitTarball): Record<string, string | Buffer> {
  const kitPath = `vendor/${kit.fileName}`;
  return {
    'package.json': json(manifest(names, kit.version, kitPath)),
    'tsconfig.json': json(TSCONFIG),
    'tsup.config.ts': TSUP_CONFIG,
    'vitest.config.ts': VITEST_CONFIG,
    '.gitignore': 'node_modules/\ndist/\n/*.tgz\n',
    'README.md': readme(names, kitPath),
    'preview.config.ts': PREVIEW_CONFIG,
    'src/index.ts': source(names),
    'src/index.test.ts': TEST,
    [kitPath]: kit.contents,
  };
}

// Builds everything that the package ships. `npx tsup` rebuilds the JavaScript alone, which is much quicker.

import { writeFileSync } from 'node:fs';
import { removePath } from '@statusline-kit/core/internal';
import { build } from 'tsup';
import { configSchema } from '../../packages/config/src/check/json-schema';
import { commandBundles } from './command';
import { editorBundle } from './editor';
import { libraryBundles, libraryDeclarations } from './library';
import { thirdPartyNotices } from './notices';
import { documentOptions } from './option-docs';

removePath('dist');
await Promise.all(
  [...commandBundles, editorBundle, ...libraryBundles, libraryDeclarations].map((options) =>
    build({ ...options, config: false, silent: true }),
  ),
);
for (const file of ['dist/index.d.ts', 'dist/index.d.cts']) documentOptions(file);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices());
writeFileSync('dist/schema.json', `${JSON.stringify(configSchema(), null, 2)}\n`);

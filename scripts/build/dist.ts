// Builds everything that the package ships. `npx tsup` rebuilds the JavaScript alone, which is much quicker.
import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'tsup';
import { configSchema } from '../../packages/config/src/check/json-schema';
import { commandBundles } from './command';
import { editorBundle } from './editor';
import { libraryBundles, libraryDeclarations } from './library';
import { thirdPartyNotices } from './notices';

rmSync('dist', { recursive: true, force: true });
await Promise.all(
  [...commandBundles, editorBundle, ...libraryBundles, libraryDeclarations].map((options) =>
    build({ ...options, config: false, silent: true }),
  ),
);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices());
writeFileSync('dist/schema.json', `${JSON.stringify(configSchema(), null, 2)}\n`);

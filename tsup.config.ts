import { defineConfig } from 'tsup';
import { commandBundles } from './scripts/build/command';
import { libraryBundles } from './scripts/build/library';

export default defineConfig([...commandBundles, ...libraryBundles]);

import { defineConfig } from 'tsup';
import { commandBundles } from './scripts/build/command';
import { editorBundle } from './scripts/build/editor';
import { libraryBundles } from './scripts/build/library';

export default defineConfig([...commandBundles, editorBundle, ...libraryBundles]);

import { fileURLToPath } from 'node:url';
import { defaultServerConditions } from 'vite';
import { defineConfig } from 'vitest/config';

function source(file: string): string {
  return fileURLToPath(new URL(`packages/cli/src/${file}`, import.meta.url));
}

/** Under `module`, some packages give code that only a bundler can load. */
const NODE_CONDITIONS = defaultServerConditions.filter((condition) => condition !== 'module');

export default defineConfig(({ mode }) => ({
  // The examples import the package by name, as users do.
  resolve: {
    alias: { 'statusline-kit/testing': source('testing.ts'), 'statusline-kit': source('index.ts') },
  },
  ssr: { resolve: { conditions: ['@statusline-kit/source', ...NODE_CONDITIONS] } },
  test: {
    include:
      mode === 'hosts'
        ? ['test/hosts/play.ts']
        : ['packages/*/src/**/*.test.ts', 'examples/*/src/**/*.test.ts', 'test/**/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
}));

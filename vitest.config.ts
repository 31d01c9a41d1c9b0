import { fileURLToPath } from 'node:url';
import { defaultServerConditions } from 'vite';
import { defineConfig } from 'vitest/config';

function source(file: string): string {
  return fileURLToPath(new URL(`packages/cli/src/${file}`, import.meta.url));
}

export default defineConfig(({ mode }) => ({
  // The examples import the package by name, as users do.
  resolve: {
    alias: { 'statusline-kit/testing': source('testing.ts'), 'statusline-kit': source('index.ts') },
  },
  ssr: { resolve: { conditions: ['@statusline-kit/source', ...defaultServerConditions] } },
  test: {
    include:
      mode === 'hosts'
        ? ['test/hosts/play.ts']
        : ['packages/*/src/**/*.test.ts', 'examples/*/src/**/*.test.ts', 'test/**/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
}));

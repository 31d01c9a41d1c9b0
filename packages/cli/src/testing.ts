export * from '@statusline-kit/core/testing';

export * from '@statusline-kit/testing';

/** The public API of `statusline-kit`. */
export * from '@statusline-kit/config/kit';

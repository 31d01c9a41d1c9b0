/** What a config imports as `statusline-kit`. */
export * from '@statusline-kit/core';
export * from '@statusline-kit/segment-activity';
export * from '@statusline-kit/segment-basic';
export * from '@statusline-kit/segment-context-bar';
export * from '@statusline-kit/segment-cost';
export * from '@statusline-kit/segment-eta';
export * from '@statusline-kit/segment-git';
export * from './presets';

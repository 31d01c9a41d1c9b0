import type { Command } from 'commander';

export function registerRemove(_program: Command): void {}

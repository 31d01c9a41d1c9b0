import type { Command } from 'commander';

export function registerCreate(_program: Command): void {}

import type { Command } from 'commander';

export function registerEta(_program: Command): void {}

import type { Command } from 'commander';

export function registerTrust(_program: Command): void {}

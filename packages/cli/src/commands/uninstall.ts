import type { Command } from 'commander';

export function registerUninstall(_program: Command): void {}

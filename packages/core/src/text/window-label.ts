import { basename } from 'node:path';
import type { WindowSummary } from '../api/window';

/** What to call a window where there is room for one name. */
export function windowLabel({ name, cwd, id }: Pick<WindowSummary, 'name' | 'cwd' | 'id'>): string {
  return name?.trim() || (cwd && basename(cwd)) || id.slice(0, 8);
}

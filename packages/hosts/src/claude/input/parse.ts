import type { ParsedInput } from '@statusline-kit/core/internal';
import { parseInput as parseAsItIs } from '../../input/parse';
import { usableWindow } from './context-window';
import { displayNameOf } from './model-name';

export function parseInput(rawInput: string): ParsedInput {
  const parsed = parseAsItIs(rawInput);
  const { input } = parsed;
  input.context_window = usableWindow(input.context_window);
  input.model.display_name = displayNameOf(input.model);
  return parsed;
}

import { type Fields, isFields } from '@statusline-kit/core';
import { CATEGORY_IDS, type Tokens } from '../portable/figures';
import { HANDOVER_VERSION, type Handover } from '../portable/handover';
import type { ContextWindow } from './window';

/** A window, with the model and settings that it was found under. */
export interface SavedWindow extends ContextWindow {
  setUp: string;
}

/** The room that a context has. */
export interface Room {
  window: ContextWindow;
  compactsAt: number | null;
}

/** What the segment notes about a session, for the moments when the host says nothing. */
export interface Memory {
  window: SavedWindow | null;
  /** As last shown, for `statusline context`. */
  frame: Room | null;
  /** The transcript's estimate of the fixed categories, which a compaction does not change. */
  tokens: Tokens | null;
}

function isCount(value: unknown): value is number {
  return typeof value === 'number' && Number.isSafeInteger(value) && value >= 0;
}

function parseTokens(value: unknown): Tokens | null {
  if (!isFields(value)) return null;
  const tokens: Tokens = {};
  for (const id of CATEGORY_IDS) {
    const count = value[id];
    if (isCount(count)) tokens[id] = count;
    else if (count !== undefined) return null;
  }
  return tokens;
}

export function parseWindow(value: unknown): SavedWindow | null {
  if (!isFields(value)) return null;
  const { setUp, tokens, isSettled } = value;
  return typeof setUp === 'string' && isCount(tokens) && tokens > 0
    ? { setUp, tokens, isSettled: isSettled === true }
    : null;
}

function parseRoom(value: unknown): Room | null {
  if (!isFields(value) || !isFields(value.window)) return null;
  const { tokens, isSettled } = value.window;
  if (!isCount(tokens) || tokens === 0) return null;
  return {
    window: { tokens, isSettled: isSettled === true },
    compactsAt: isCount(value.compactsAt) ? value.compactsAt : null,
  };
}

export function parseMemory(value: unknown): Memory {
  const { window, frame, tokens }: Fields = isFields(value) ? value : {};
  return {
    window: parseWindow(window),
    frame: parseRoom(frame),
    tokens: parseTokens(tokens),
  };
}

/** `null` for a file that is missing, half written or from another version of the mod. */
export function parseHandover(value: unknown): Handover | null {
  if (!isFields(value) || value.version !== HANDOVER_VERSION) return null;
  const { at, model, used, window, compactsAt } = value;
  const tokens = parseTokens(value.tokens);
  if (!tokens || typeof model !== 'string' || !isCount(at) || !isCount(used)) return null;
  if (!isCount(window) || window === 0 || (compactsAt !== null && !isCount(compactsAt))) return null;
  const isMeasured = value.isMeasured === true;
  return { version: HANDOVER_VERSION, at, model, used, isMeasured, window, compactsAt, tokens };
}

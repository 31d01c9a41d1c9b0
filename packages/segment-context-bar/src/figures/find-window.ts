import type { Compaction, Context, Store } from '@statusline-kit/core';
import type { Handover } from '../portable/handover';
import { parseWindow, type Room, type SavedWindow } from './saved';
import { type ContextWindow, inferWindow, type Usage } from './window';

/** In the store that all sessions share: the latest windows, for the start of a session and after `/clear`. */
const WINDOWS_KEY = 'windows';
const MAX_SAVED_WINDOWS = 16;

export interface Evidence {
  reading: Usage | null;
  policy: Compaction;
  handover: Handover | null;
  /** The window that this session last had. */
  last: SavedWindow | null;
}

export interface Finding {
  frame: Room | null;
  /** What to pass as `last` next time. */
  last: SavedWindow | null;
}

export function savedWindows(store: Pick<Store, 'get'>): SavedWindow[] {
  const saved = store.get(WINDOWS_KEY);
  return Array.isArray(saved) ? saved.flatMap((entry) => parseWindow(entry) ?? []) : [];
}

function saveWindow(context: Context, window: SavedWindow): void {
  const others = savedWindows(context.store).filter(({ setUp }) => setUp !== window.setUp);
  context.store.set(WINDOWS_KEY, [window, ...others].slice(0, MAX_SAVED_WINDOWS));
}

/** Finds the compaction window and the compaction point, and saves the window for later sessions. */
export function findWindow(context: Context, { reading, policy, handover, last }: Evidence): Finding {
  const { input } = context;
  const limit = input.context_window.context_window_size;
  const setUp = [input.model.id, limit, policy.window, policy.isEnabled, policy.percentOverride].join(' ');
  const earlier =
    last?.setUp === setUp ? last : savedWindows(context.store).find((saved) => saved.setUp === setUp);
  // Until a process has made its first request, the host itself takes the model's limit for the window.
  const hasRequested = input.prompt_id !== null || input.prompt_cache.requests !== null;
  const isOldHost = policy.isPercentOfLimit;
  const known = [
    handover && (handover.window !== limit || (handover.isMeasured && hasRequested)) ? handover.window : null,
    isOldHost ? limit : policy.window,
    policy.isEnabled ? null : limit,
  ].flatMap((tokens): ContextWindow[] => (tokens === null ? [] : [{ tokens, isSettled: true }]));
  const found = inferWindow(reading, earlier ? [...known, earlier] : known, limit);
  if (!found) return { frame: null, last: earlier ?? null };

  const hasChanged = earlier !== undefined && earlier.tokens !== found.tokens;
  const isProvisional = hasChanged && !hasRequested && found.tokens === limit;
  const window = { tokens: found.tokens, isSettled: found.isSettled && !isProvisional };
  const isNews = reading && !isProvisional && (hasChanged || earlier?.isSettled !== window.isSettled);
  if (isNews) saveWindow(context, { setUp, ...window });

  const compacted = (isOldHost ? policy.window : null) ?? window.tokens;
  const isHanded = handover?.window === compacted && policy.isEnabled;
  return {
    frame: { window, compactsAt: isHanded ? handover.compactsAt : policy.pointOf(compacted) },
    last: isNews ? { setUp, ...window } : (earlier ?? null),
  };
}

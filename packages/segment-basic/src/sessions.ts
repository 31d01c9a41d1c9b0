import {
  type Content,
  defineSegment,
  type Role,
  type Text,
  type View,
  windowLabel,
} from '@statusline-kit/core';

const WORDS = {
  counts: {
    waiting: (count: number): string => `${count} waiting`,
    failed: (count: number): string => `${count} failed`,
    working: (count: number): string => `${count} working`,
    done: (count: number): string => `${count} done`,
  },
};

/** The data of `sessions`: how many of the other windows are in each state. */
export interface SessionsData {
  waiting: number;
  failed: number;
  working: number;
  done: number;
  /** The title or folder of the window that has waited longest. */
  waitingName: string | null;
}

type State = 'waiting' | 'failed' | 'working' | 'done';

const STATES: readonly State[] = ['waiting', 'failed', 'working', 'done'];
const ROLES: Record<State, Role> = { waiting: 'warning', failed: 'danger', working: 'accent', done: 'ok' };
const NAME_WIDTHS = [32, 16];

function formsOf({ data, words, glyph, truncate }: View<SessionsData, unknown, typeof WORDS>): Text[] {
  const states = STATES.filter((state) => data[state] > 0);
  const separator: Text = { text: glyph({ unicode: ' · ', ascii: ', ' }), role: 'muted' };
  const counts = (shown: State[], name?: string): Text =>
    shown.map((state, at) => [
      at > 0 && separator,
      { text: words.counts[state](data[state]), role: ROLES[state] },
      state === 'waiting' &&
        name !== undefined &&
        ` (${name}${data.waiting > 1 ? ` +${data.waiting - 1}` : ''})`,
    ]);
  const { waitingName } = data;
  const named =
    waitingName === null ? [] : NAME_WIDTHS.map((cells) => counts(states, truncate(waitingName, cells)));
  return states.length === 0 ? [] : [...named, counts(states), counts(states.slice(0, 1))];
}

/** The other open windows: `1 waiting (Fix the login) · 2 working`. Idle ones take no room. */
export const sessions = defineSegment({
  name: 'sessions',
  description: 'Other windows that wait for you, work or are done',
  keywords: ['windows', 'tabs', 'panes'],
  defaults: {},
  fields: {
    waiting: 'Other windows that wait for you',
    failed: 'Those whose job ended in an error',
    working: 'Those that are at work',
    done: 'Those that are done',
    waitingName: 'The title or folder of the one that has waited longest',
  },
  priority: 55,
  words: WORDS,
  load({ host }): SessionsData | null {
    const windows = host.otherWindows();
    const count = (wanted: State): number => windows.filter(({ state }) => state === wanted).length;
    const first = windows.find(({ state }) => state === 'waiting');
    const waitingName = first ? windowLabel(first) : null;
    return windows.length === 0
      ? null
      : {
          waiting: count('waiting'),
          failed: count('failed'),
          working: count('working'),
          done: count('done'),
          waitingName,
        };
  },
  value: ({ data }): number => data.waiting,
  render: (view): Content => ({ forms: formsOf(view) }),
});

import { createInterface, emitKeypressEvents, type Key as Keypress } from 'node:readline';
import { PassThrough } from 'node:stream';
import type { Line } from './view';

/** How long an Escape may be the start of another key. */
const ESCAPE_MS = 25;

export interface Key {
  /** The character, or else such as `up`, `enter`, `shift+tab` or `ctrl+s`. */
  name: string;
  /** Whether `name` is a character to type. */
  isText: boolean;
  keypress: Keypress;
}

function keysOf(keypress: Keypress): Key[] {
  const { sequence = '', name = '', ctrl, shift } = keypress;
  if (/^\P{Cc}+$/u.test(sequence)) return [{ name: sequence, isText: true, keypress }];
  // An Escape with another key close behind it arrives as that key with Alt.
  const [first, ...rest] = sequence;
  if (first === '\u001b' && rest.length === 1) {
    const next = { ...keypress, meta: false, sequence: rest.join('') };
    return [{ name: 'escape', isText: false, keypress: {} }, ...keysOf(next)];
  }
  const modifier = (ctrl ? 'ctrl+' : '') + (shift ? 'shift+' : '');
  return [{ name: name === 'return' ? 'enter' : modifier + name, isText: false, keypress }];
}

/** Ink's own reader takes Backspace for Delete, and keys that arrive together for one. */
export function readKeys(input: NodeJS.ReadStream, onKey: (key: Key) => void): void {
  emitKeypressEvents(input, createInterface({ input: new PassThrough(), escapeCodeTimeout: ESCAPE_MS }));
  input.setRawMode(true);
  input.on('keypress', (_, keypress: Keypress) => keysOf(keypress).forEach(onKey));
}

const EDITING_KEY = /^(backspace|delete|home|end|(ctrl\+)?(left|right)|ctrl\+[aeukw])$/;

/** A line of text that is being typed, with the editing keys of a shell. */
export class TextBox {
  readonly #editor = createInterface({ input: new PassThrough(), terminal: true });

  constructor(text = '') {
    this.type(text);
  }

  get text(): string {
    return this.#editor.line;
  }

  get beforeCursor(): string {
    return this.text.slice(0, this.#editor.cursor);
  }

  type(text: string): void {
    if (text) this.#editor.write(text);
  }

  /** Tells whether the key was one for text. */
  press({ name, isText, keypress }: Key): boolean {
    if (isText) this.type(name);
    else if (EDITING_KEY.test(name)) this.#editor.write(null, keypress);
    else return false;
    return true;
  }

  /** As much as fits, with the cursor. */
  view(width: number): Line {
    const before = [...this.beforeCursor];
    const after = this.text.slice(this.#editor.cursor);
    const room = Math.max(4, width - 8);
    const shown = before.length > room ? `…${before.slice(-room).join('')}` : before.join('');
    return [{ text: shown }, { text: '▏', tone: 'accent' }, { text: after }];
  }
}

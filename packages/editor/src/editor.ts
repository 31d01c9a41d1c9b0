import { messageOf } from '@statusline-kit/core/internal';
import { applyEdit, type Edit } from './config/apply';
import type { Offer } from './config/catalog';
import type { Draft, Trial } from './config/draft';
import { type Entry, type Outline, outlineOf } from './config/outline';
import { History } from './history';
import type { LiveLine, Subject } from './live-line';
import type { Phrase, Screen } from './view';

const MAX_TRIALS = 50;

/** One config being edited: its text, the screens that are open on it, and what there is to tell. */
export class Editor {
  outline: Outline;
  message: Phrase | null = null;
  /** `null` until the file exists. */
  savedText: string | null;
  readonly #history: History;
  readonly #screens: { screen: Screen; depth: number }[] = [];
  readonly #trials = new Map<string, Promise<Trial>>();

  constructor(
    readonly draft: Draft,
    readonly line: LiveLine,
  ) {
    this.#history = new History(draft.text);
    this.savedText = draft.isNew ? null : draft.text;
    this.outline = outlineOf(draft.text, draft.format);
  }

  get text(): string {
    return this.#history.text;
  }

  get hasEdits(): boolean {
    return this.text !== (this.savedText ?? this.draft.text);
  }

  get screen(): Screen | undefined {
    return this.#screens.at(-1)?.screen;
  }

  open(screen: Screen): void {
    this.#screens.push({ screen, depth: this.#history.depth });
  }

  close(): void {
    if (this.#screens.length > 1) this.#screens.pop();
  }

  tell(text: string, tone: Phrase['tone'] = 'warning'): void {
    this.message = { text, tone };
  }

  offerOf({ factory }: Entry): Offer | undefined {
    return this.draft.catalog.find(
      (offer) => offer.factory.kind === factory?.kind && offer.factory.name === factory.name,
    );
  }

  /** Makes an edit, unless it cannot be made or would break the config. Then it tells why, and gives `false`. */
  async commit(edit: Edit, change: string): Promise<boolean> {
    try {
      const text = applyEdit(this.text, this.draft.format, edit);
      if (text === this.text) return true;
      const [before, after] = [await this.#tryOut(this.text), await this.#tryOut(text)];
      if (after.problems.length > before.problems.length || (before.config && !after.config)) {
        this.tell(
          after.problems.find((problem) => !before.problems.includes(problem)) ??
            'That would break the config.',
        );
        return false;
      }
      this.outline = outlineOf(text, this.draft.format);
      this.#history.add(text, change);
      return true;
    } catch (error) {
      this.tell(messageOf(error));
      return false;
    }
  }

  travel(way: 'undo' | 'redo'): void {
    const change = this.#history[way]();
    if (change === null) {
      this.tell(`Nothing to ${way}.`, 'faint');
      return;
    }
    this.outline = outlineOf(this.text, this.draft.format);
    // What a screen was opened on may be gone, or somewhere else.
    while ((this.#screens.at(-1)?.depth ?? 0) > this.#history.depth) this.close();
    this.tell(`${way === 'undo' ? 'Undone' : 'Done again'}: ${change}.`, 'good');
  }

  /** The config as it is, or as the screen is about to make it. */
  subject(): Subject {
    const { text } = this;
    const edit = this.screen?.tentative?.() ?? null;
    return {
      key: JSON.stringify([edit, text]),
      trial: async () => this.#tryOut(edit ? applyEdit(text, this.draft.format, edit) : text),
    };
  }

  #tryOut(text: string): Promise<Trial> {
    const trial = this.#trials.get(text) ?? this.draft.tryOut(text);
    this.#trials.delete(text);
    this.#trials.set(text, trial);
    for (const oldest of [...this.#trials.keys()].slice(0, -MAX_TRIALS)) this.#trials.delete(oldest);
    return trial;
  }
}

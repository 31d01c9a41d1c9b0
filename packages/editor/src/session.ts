import { messageOf } from '@statusline-kit/core/internal';
import type { Stage } from '@statusline-kit/testing/preview';
import type { Draft } from './config/draft';
import { Editor } from './editor';
import type { Key } from './keys';
import { LiveLine } from './live-line';
import { askScreen } from './screens/ask';
import { helpScreen } from './screens/help';
import { rowsScreen } from './screens/rows';

export interface Surroundings {
  stage: Stage;
  terminal: { columns: number };
  /** Where Claude works in the samples. Without it, in the sample project. */
  cwd: string | undefined;
  reopen(): Promise<Draft>;
  onSaved(draft: Draft, warning: string | null): void;
  onChange(): void;
  quit(): never;
}

/** The keys that hold on every screen, and all that concerns the file: saving, reloading and leaving. */
export class EditSession {
  editor: Editor;
  isChangedOnDisk = false;
  #keys: Promise<void> = Promise.resolve();
  #isLeaving = false;

  constructor(
    draft: Draft,
    private readonly around: Surroundings,
  ) {
    this.editor = this.#open(draft);
  }

  /** A key waits for the one before it, since an edit is tried out before it is made. */
  press(key: Key): void {
    this.#keys = this.#keys
      .then(() => this.#handle(key))
      .catch((error: unknown) => this.editor.tell(messageOf(error)))
      .then(() => this.refresh());
  }

  refresh(): void {
    this.around.onChange();
    void this.editor.line.show(this.editor.subject());
  }

  checkFile(): void {
    const wasChanged = this.isChangedOnDisk;
    this.isChangedOnDisk = this.editor.draft.hasChanged();
    if (this.isChangedOnDisk !== wasChanged) this.around.onChange();
  }

  #open(draft: Draft): Editor {
    const { stage, terminal, cwd, onChange } = this.around;
    const editor = new Editor(draft, new LiveLine(stage, terminal, cwd, onChange));
    editor.open(rowsScreen(editor));
    return editor;
  }

  async #handle(key: Key): Promise<void> {
    const { editor } = this;
    const { screen, line } = editor;
    editor.message = null;
    if (key.name === 'ctrl+c') return this.#isLeaving ? this.around.quit() : this.#leave();
    if ((await screen?.press(key)) !== false) return;
    switch (key.name) {
      case 'escape':
        return editor.close();
      case 'tab':
      case 'shift+tab':
        return line.nextSituation(key.name === 'tab' ? 1 : -1);
      case '-':
        return line.resize(-1);
      case '+':
      case '=':
        return line.resize(1);
    }
    if (screen?.isModal) return;
    switch (key.name) {
      case 'u':
      case 'ctrl+z':
        return editor.travel('undo');
      case 'U':
      case 'ctrl+y':
        return editor.travel('redo');
      case 's':
      case 'ctrl+s':
        return this.#save(() => {});
      case 'r':
        return this.#reload();
      case 'q':
        return this.#leave();
      case '?':
        return editor.open(helpScreen(editor));
    }
  }

  async #save(then: () => void): Promise<void> {
    const { editor } = this;
    const write = async (): Promise<void> => {
      const { text, draft } = editor;
      try {
        const warning = await draft.save(text);
        editor.savedText = text;
        this.checkFile();
        editor.tell(warning ? `Saved. ${warning}` : 'Saved.', warning ? 'warning' : 'good');
        this.around.onSaved(draft, warning);
        then();
      } catch (error) {
        editor.tell(`Not saved: ${messageOf(error)}.`);
      }
    };
    if (!editor.draft.hasChanged()) return write();
    editor.open(
      askScreen(editor, 'Something else has changed the file since you opened it.', [
        ['r', 'reload it, and lose your edits', () => this.#reopen()],
        ['o', 'overwrite it, and lose that change', write],
      ]),
    );
  }

  async #reopen(): Promise<void> {
    this.editor = this.#open(await this.around.reopen());
    this.checkFile();
    this.editor.tell('Reloaded.', 'good');
  }

  async #reload(): Promise<void> {
    const { editor } = this;
    if (!editor.hasEdits) return this.#reopen();
    editor.open(
      askScreen(editor, 'You have edits that are not saved.', [
        ['y', 'reload the file, and lose them', () => this.#reopen()],
      ]),
    );
  }

  #leave(): void {
    const { editor, around } = this;
    if (!editor.hasEdits) around.quit();
    this.#isLeaving = true;
    const answers: Parameters<typeof askScreen>[2] = [
      ['y', 'save and quit', () => this.#save(around.quit)],
      ['n', 'quit without saving', around.quit],
    ];
    editor.open(
      askScreen(editor, 'Save your edits?', answers, () => {
        this.#isLeaving = false;
      }),
    );
  }
}

import type { Config } from '@statusline-kit/core';
import { type Frame, messageOf } from '@statusline-kit/core/internal';
import {
  type DrawOptions,
  type Scene,
  type Scratch,
  type Situation,
  type Stage,
  sceneOf,
  situations,
} from '@statusline-kit/testing/preview';
import type { Offer } from './config/catalog';
import type { Trial } from './config/draft';

const NARROWEST = 20;
const SAMPLE_COLUMNS = 60;
const WIDEST = 400;
const WIDTH_STEP = 10;

/** A narrow window is tried by its width, in any situation. */
const SITUATIONS: Situation[] = Object.values<Situation>(situations).filter(({ columns }) => !columns);

/** What the status line is to show. */
export interface Subject {
  /** Equal for equal configs. */
  key: string;
  trial(): Promise<Trial>;
}

/** The status line at the top of the editor, drawn by the real pipeline. */
export class LiveLine {
  /** The latest that could be drawn. */
  frame: Pick<Frame, 'lines' | 'segments'> | null = null;
  problems: readonly string[] = [];
  /** The text of each segment with its default options. `null` until they have been asked for and drawn. */
  samples: ReadonlyMap<Offer, string> | null = null;
  /** The most rows that it has had, so that the screen below does not jump. */
  height = 1;
  #situation = SITUATIONS.indexOf(situations['mid-turn']);
  #width: number | null = null;
  #wanted: Subject | null = null;
  #drawnKey = '';
  #isDrawing = false;
  readonly #sets = new Map<Situation, { scratch: Scratch; scene: Scene }>();
  #sampling: Promise<void> | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly terminal: { columns: number },
    /** Where Claude works. Without it, in the sample project. */
    private readonly cwd: string | undefined,
    private readonly onDrawn: () => void,
  ) {}

  get situation(): Situation {
    return SITUATIONS[this.#situation] ?? situations['mid-turn'];
  }

  get columns(): number {
    return this.#width ?? this.terminal.columns;
  }

  nextSituation(step: 1 | -1): void {
    this.#situation = (this.#situation + step + SITUATIONS.length) % SITUATIONS.length;
  }

  /** In round steps, with a stop at the terminal's own width. */
  resize(step: 1 | -1): void {
    const { columns } = this;
    const own = this.terminal.columns;
    const round = step === 1 ? Math.floor : Math.ceil;
    const width = Math.min(WIDEST, Math.max(NARROWEST, (round(columns / WIDTH_STEP) + step) * WIDTH_STEP));
    const reachesOwn = columns !== own && (columns - own) * (width - own) <= 0;
    this.#width = reachesOwn ? null : width;
  }

  /** Of the subjects that come while one is being drawn, only the last is drawn next. */
  async show(subject: Subject): Promise<void> {
    this.#wanted = subject;
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    while (this.#drawnKey !== this.#keyOf(this.#wanted)) {
      this.#drawnKey = this.#keyOf(this.#wanted);
      await this.#draw(this.#wanted).catch((error: unknown) => {
        this.problems = [messageOf(error)];
      });
      this.onDrawn();
    }
    this.#isDrawing = false;
  }

  /** Draws them the first time that it is called. */
  drawSamples(offers: readonly Offer[]): Promise<void> {
    this.#sampling ??= this.#sample(offers).catch((error: unknown) => {
      this.problems = [messageOf(error)];
    });
    return this.#sampling;
  }

  /** Each is drawn in the first situation in which it shows anything. */
  async #sample(offers: readonly Offer[]): Promise<void> {
    const found = new Map<Offer, string>();
    for (const situation of new Set([this.situation, ...SITUATIONS])) {
      const lacking = offers.filter((offer) => !found.has(offer));
      const lines = lacking.map(({ definition }) => [{ definition, given: {} }]);
      const { segments } = await this.#drawIn(situation, { config: { lines }, columns: SAMPLE_COLUMNS });
      for (const [index, offer] of lacking.entries()) {
        const { status, text = '' } = segments[index] ?? {};
        if (status !== 'error' && text.trim()) found.set(offer, text.split('\n')[0] ?? '');
      }
      this.samples = found;
      this.onDrawn();
    }
  }

  /** A situation is set up once, so its clock stands still and only an edit changes the line. */
  #drawIn(situation: Situation, options: DrawOptions): Promise<Frame> {
    let set = this.#sets.get(situation);
    if (!set) {
      const scratch = this.stage.scratch();
      const cwd = this.cwd ?? this.stage.sampleProject();
      set = {
        scratch,
        scene: sceneOf(situation, {
          folder: scratch.folder,
          cwd,
          startAt: Date.now() - situation.elapsedS * 1000,
        }),
      };
      this.#sets.set(situation, set);
    }
    return set.scratch.draw(set.scene, options);
  }

  #keyOf({ key }: Subject): string {
    return `${this.#situation} ${this.columns} ${key}`;
  }

  async #draw(subject: Subject): Promise<void> {
    const { situation, columns } = this;
    const trial = await subject.trial();
    if (trial.config) {
      // A link in a sample leads nowhere.
      const config: Config = { ...trial.config, links: false };
      this.frame = await this.#drawIn(situation, { config, columns });
      this.height = Math.max(this.height, this.frame.lines.length);
    }
    this.problems = trial.problems;
  }
}

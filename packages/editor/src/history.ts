interface Version {
  text: string;
  /** The edit that led to it, in words. */
  change: string;
}

/** The texts that a config has had while it is open. */
export class History {
  #current: Version;
  readonly #earlier: Version[] = [];
  #later: Version[] = [];

  constructor(text: string) {
    this.#current = { text, change: '' };
  }

  get text(): string {
    return this.#current.text;
  }

  /** How many edits can be undone. */
  get depth(): number {
    return this.#earlier.length;
  }

  add(text: string, change: string): void {
    this.#earlier.push(this.#current);
    this.#current = { text, change };
    this.#later = [];
  }

  /** Gives the change that it took back. */
  undo(): string | null {
    const undone = this.#current;
    const version = this.#earlier.pop();
    if (!version) return null;
    this.#later.push(undone);
    this.#current = version;
    return undone.change;
  }

  redo(): string | null {
    const version = this.#later.pop();
    if (!version) return null;
    this.#earlier.push(this.#current);
    this.#current = version;
    return version.change;
  }
}

import type { ContextChange, Fields, TranscriptEvent } from '@statusline-kit/core';
import type { EventDetail } from '@statusline-kit/core/internal';

/** What all the events of one record have. */
export type Origin = Pick<TranscriptEvent, 'at' | 'isInput' | 'isSubagent' | 'isScripted' | 'signal'>;

/** How a host's records are read. Each rule looks at one record alone. */
export interface RecordRules {
  detailsOf(record: Fields): EventDetail[];
  originOf(record: Fields, first: EventDetail): Origin;
  contextChangeOf(record: Fields): ContextChange | null;
}

/** A class, so that `context` costs nothing until it is read. */
class EventOrigin {
  readonly at: number | null;
  readonly record: Fields;
  readonly isInput: boolean;
  readonly isSubagent: boolean;
  readonly isScripted: boolean;
  readonly signal: Origin['signal'];
  /** Only a record's first event has them. */
  readonly #rules: RecordRules | null;

  constructor(record: Fields, origin: Origin, rules: RecordRules | null) {
    this.at = origin.at;
    this.record = record;
    this.isInput = origin.isInput;
    this.isSubagent = origin.isSubagent;
    this.isScripted = origin.isScripted;
    this.signal = origin.signal;
    this.#rules = rules;
  }

  get context(): ContextChange | null {
    return this.#rules?.contextChangeOf(this.record) ?? null;
  }

  toJSON(): object {
    return { ...this, context: this.context };
  }
}

/** Gives a transcript format's `eventsOf`. */
export function eventsBy(rules: RecordRules): (record: Fields) => TranscriptEvent[] {
  return (record) => {
    const [first = { type: 'other' }, ...others] = rules.detailsOf(record);
    const origin = rules.originOf(record, first);
    return [first, ...others].map((detail, at) =>
      Object.assign(new EventOrigin(record, origin, at === 0 ? rules : null), detail),
    );
  };
}

export function turnEnd(outcome: 'done' | 'interrupted'): EventDetail {
  return { type: 'turn-end', outcome, backgroundAgents: 0 };
}

export function turnFailure(failure: string): EventDetail {
  return { type: 'turn-end', outcome: 'failed', backgroundAgents: 0, failure };
}

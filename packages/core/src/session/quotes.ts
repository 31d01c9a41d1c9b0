import type { Todo, TranscriptEvent } from '../api/transcript';
import { labelOf, targetOf } from './calls';
import { captionOf } from './caption';

function wordingOf({ text, activeText }: Partial<Record<keyof Todo, unknown>>): (string | null)[] {
  return [captionOf(text), captionOf(activeText)];
}

function captionsOf(event: TranscriptEvent): (string | null)[] {
  switch (event.type) {
    case 'tool-call': {
      const { name, description } = labelOf(event.input);
      return [targetOf(event.input), name, description, captionOf(event.addsTodo?.activeText)];
    }
    case 'background-start':
      return [captionOf(event.name), captionOf(event.description)];
    case 'todo-add':
      return wordingOf(event.todo);
    case 'todo-list':
      return event.todos.flatMap(wordingOf);
    case 'todo-update':
      return wordingOf(event);
    default:
      return [];
  }
}

/** Every text, other than an id or a tool's name, that the session's state may take from an event. */
export function quotesOf(event: TranscriptEvent): string[] {
  return captionsOf(event).filter((caption) => caption !== null);
}

import { controlsIn } from '@statusline-kit/core/internal';

/** One line of JSON. `JSON.stringify` leaves some characters as they are that a terminal obeys. */
export function printableJson(value: unknown): string {
  const json = JSON.stringify(value);
  return [...new Set(controlsIn(json))].reduce(
    (text, control) => text.replaceAll(control, `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`),
    json,
  );
}

import type { Span } from './tree';

export interface Splice extends Span {
  /** Without it, the span is deleted. */
  put?: string;
}

/** Makes changes that do not overlap. Those at one place end up in the order given. */
export function splice(text: string, ...splices: Splice[]): string {
  return splices
    .toSorted((a, b) => a.start - b.start)
    .reduceRight(
      (result, { start, end, put = '' }) => result.slice(0, start) + put + result.slice(end),
      text,
    );
}

export function at(offset: number, put: string): Splice {
  return { start: offset, end: offset, put };
}

export function textOf(text: string, { start, end }: Span): string {
  return text.slice(start, end);
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

export function lineEnd(text: string, offset: number): number {
  const found = text.indexOf('\n', offset);
  if (found === -1) return text.length;
  return found > offset && text[found - 1] === '\r' ? found - 1 : found;
}

export function nextLine(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length;
}

export function startsLine(text: string, offset: number): boolean {
  return text.slice(lineStart(text, offset), offset).trim() === '';
}

export function endsLine(text: string, offset: number): boolean {
  return text.slice(offset, lineEnd(text, offset)).trim() === '';
}

export function skipSpaces(text: string, offset: number, step: 1 | -1 = 1): number {
  let end = offset;
  while (/[ \t]/.test(text[step === 1 ? end : end - 1] ?? '')) end += step;
  return end;
}

/** The indentation of the line that holds `offset`. */
export function indentAt(text: string, offset: number): string {
  const start = lineStart(text, offset);
  return text.slice(start, skipSpaces(text, start));
}

/** As many spaces as there are characters before `offset` on its line. */
export function columnAt(text: string, offset: number): string {
  return ' '.repeat(offset - lineStart(text, offset));
}

/** One step of indentation, as the file has it. */
export function indentStep(text: string): string {
  return /^(\t| {2,})(?=[^\s*])/m.exec(text)?.[1] ?? '  ';
}

/** Gives each line but the first the indentation `to` in place of `from`. */
export function reindent(code: string, from: string, to: string): string {
  return code.replace(/\n([ \t]*)(?=\S)/g, (_, indent: string) => `\n${to}${indent.slice(from.length)}`);
}

import type { Span, Style } from '../api/content';

/** A span with a style laid over it. A role takes the place of a fixed colour beneath it. */
export function restyle(span: Span, { role, color, background, bold, dim, italic, underline }: Style): Span {
  return {
    text: span.text,
    link: span.link,
    role: role ?? span.role,
    color: color ?? (role ? undefined : span.color),
    background: background ?? span.background,
    bold: bold ?? span.bold,
    dim: dim ?? span.dim,
    italic: italic ?? span.italic,
    underline: underline ?? span.underline,
  };
}

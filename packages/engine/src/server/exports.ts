/** A piece of a shell word: in single quotes, in double quotes, in bash's `$'…'`, escaped, or bare. */
const PIECE = /'([^']*)'|"((?:\\.|[^"\\])*)"|\$'((?:\\.|[^'\\])*)'|\\(.)|([^\s'"\\])/gs;
const ASSIGNMENT = new RegExp(`^(?:export|declare -\\w+) (\\w+)=((?:${PIECE.source})*)$`, 'gms');
const CONTROLS: Record<string, string> = {
  a: '\x07',
  b: '\b',
  E: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** Bash writes what it cannot print as C does, with a character's bytes in octal. */
function fromC(text: string): string {
  return text.replace(/(?:\\[0-7]{3})+|\\(.)/gs, (octals, letter?: string) => {
    if (letter !== undefined) return CONTROLS[letter] ?? letter;
    const bytes = octals.split('\\').slice(1);
    return Buffer.from(bytes.map((octal) => Number.parseInt(octal, 8))).toString();
  });
}

function unquote(word: string): string {
  return word.replace(
    PIECE,
    (_, single?: string, double?: string, c?: string, escaped?: string, bare?: string) =>
      c === undefined ? (single ?? double?.replace(/\\(["$\\`])/g, '$1') ?? escaped ?? bare ?? '') : fromC(c),
  );
}

/** The environment in the output of `export -p`, the only way that a shell can list it without starting a program. */
export function parseExports(text: string): Record<string, string> {
  return Object.fromEntries(
    [...text.matchAll(ASSIGNMENT)].map(([, name, word = '']) => [name, unquote(word)]),
  );
}

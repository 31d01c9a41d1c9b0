/** Mistakes that a parser accepts, or reports in words that hide the cause. Each finder gives a message or `null`. */
import { visit } from 'jsonc-parser';

const ODD_SPACE = /[\u00a0\u2000-\u200a\u202f\u3000]/;
const ODD_SPACE_ADVICE =
  'has a no-break or other special space, as pasted text often does. Type plain spaces.';

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

export function givenTwice(line: number, key: string): string {
  return `line ${line}: ${JSON.stringify(key)} is given twice. Keep one.`;
}

/** What comes along when a config is copied from a chat or a README. */
export function codeFence(text: string): string | null {
  const at = text.search(/^```/m);
  return at === -1
    ? null
    : `line ${lineAt(text, at)}: is a Markdown code fence. Delete the lines with \`\`\`.`;
}

/** What is odd about the place where JSON stopped parsing. */
export function jsonSlipAt(text: string, offset: number, length: number): string | null {
  const token = text.slice(offset, offset + length);
  const line = lineAt(text, offset);
  if (/[“”„‘’]/.test(token)) return `line ${line}: has curly quotes. JSON needs straight ones: "`;
  return ODD_SPACE.test(token) ? `line ${line}: ${ODD_SPACE_ADVICE}` : null;
}

export function repeatedJsonKey(text: string): string | null {
  const objects: Set<string>[] = [];
  const repeats: string[] = [];
  visit(text, {
    onObjectBegin: () => void objects.push(new Set()),
    onObjectEnd: () => void objects.pop(),
    onObjectProperty(key, offset) {
      if (objects.at(-1)?.has(key)) repeats.push(givenTwice(lineAt(text, offset), key));
      objects.at(-1)?.add(key);
    },
  });
  return repeats[0] ?? null;
}

/** Each line without its quoted text, split where its comment starts. */
function yamlLines(text: string): { code: string; comment: string }[] {
  return text.split(/\r\n?|\n/).map((line) => {
    const bare = line.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, '""');
    const start = bare.search(/(?<![^ \t[,])#/);
    return start === -1
      ? { code: bare, comment: '' }
      : { code: bare.slice(0, start), comment: bare.slice(start) };
  });
}

/** YAML takes such a space for a letter, so it neither indents nor ends a key. */
export function oddYamlSpace(text: string): string | null {
  const atJoint = new RegExp(`^[ \\t]*(-|[\\w$]+:)?${ODD_SPACE.source}`);
  const index = yamlLines(text).findIndex(({ code }) => atJoint.test(code));
  return index === -1 ? null : `line ${index + 1}: ${ODD_SPACE_ADVICE}`;
}

/** A comment that looks like a colour, where a value was due. */
export function unquotedYamlColor(text: string): string | null {
  for (const [index, { code, comment }] of yamlLines(text).entries()) {
    const color = /^#([0-9a-f]{3}){1,2}(?=\s*($|[,\]}#]))/i.exec(comment)?.[0];
    if (color && /[:[,-]$/.test(code.trimEnd())) {
      return `line ${index + 1}: in YAML, # starts a comment. Put the colour in quotes: '${color}'`;
    }
  }
  return null;
}

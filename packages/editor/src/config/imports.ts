/** Keeps a config's imports in step with the segments that it lists. */
import { KIT_MODULES } from '@statusline-kit/config/manage';
import { EXPORT_NAMES } from './syntax/code';
import { insertMember, removeMember } from './syntax/members';
import { pieceOf } from './syntax/piece';
import { print } from './syntax/print';
import { readScope, type Scope, spanOf } from './syntax/scope';
import { at, lineEnd, lineStart, nextLine, splice, textOf } from './syntax/text';
import type { Origin, Source } from './syntax/tree';

const [KIT = ''] = KIT_MODULES;

function importedAs({ bindings }: Scope, from: string, name: string): string | undefined {
  const found = [...bindings].find(
    ([, each]) => each.kind === 'import' && each.from === from && each.name === name,
  );
  return found?.[0];
}

function unusedName(wanted: string, { mentions }: Scope): string {
  let name = wanted;
  while (mentions.has(name)) name += 'Segment';
  return name;
}

function isCommonJs({ statements }: Scope): boolean {
  return !statements.some(({ type }) => /^(Import|Export)/.test(type));
}

function withStatement({ text }: Source, { lastImport, statements }: Scope, statement: string): string {
  const [first] = statements;
  if (!lastImport) return splice(text, at(first ? spanOf(first).start : 0, `${statement};\n\n`));
  const semicolon = textOf(text, lastImport).endsWith(';') ? ';' : '';
  const isAlone = /^\s*(\/\/.*)?$/.test(text.slice(lastImport.end, lineEnd(text, lastImport.end)));
  return splice(
    text,
    isAlone
      ? at(lineEnd(text, lastImport.end), `\n${statement}${semicolon}`)
      : at(lastImport.end, `\n${statement};`),
  );
}

function importBuiltIn(source: Source, scope: Scope, exported: string): { text: string; name: string } {
  const namespace = importedAs(scope, KIT, '*');
  const known = importedAs(scope, KIT, exported) ?? (namespace && `${namespace}.${exported}`);
  if (known) return { text: source.text, name: known };

  const name = unusedName(exported, scope);
  const specifier = name === exported ? name : `${exported}${isCommonJs(scope) ? ':' : ' as'} ${name}`;
  const { kitImports } = scope;
  if (kitImports) {
    const later = kitImports.members.findIndex(({ key }) => (key ?? '').localeCompare(name, 'en') > 0);
    return {
      text: insertMember(
        source,
        kitImports,
        later === -1 ? kitImports.members.length : later,
        pieceOf(specifier),
      ),
      name,
    };
  }
  const from = print(source, KIT);
  const statement = isCommonJs(scope)
    ? `const { ${specifier} } = require(${from})`
    : `import { ${specifier} } from ${from}`;
  return { text: withStatement(source, scope, statement), name };
}

function importPackage(source: Source, scope: Scope, specifier: string): { text: string; name: string } {
  const known = importedAs(scope, specifier, 'default');
  if (known) return { text: source.text, name: known };
  const words = specifier.replace(/^.*statusline-segment-/, '').match(/[a-z][a-z\d]*/gi) ?? [];
  // The ending keeps it clear of every reserved word.
  const wanted = [...words, 'segment'].map((word, index) =>
    index === 0 ? word : word[0]?.toUpperCase() + word.slice(1),
  );
  const name = unusedName(wanted.join(''), scope);
  // `import` works in every kind of config, and unlike `require` it finds the default export of any package.
  return { text: withStatement(source, scope, `import ${name} from ${print(source, specifier)}`), name };
}

/** The code with the factory imported, and the name that it has there. */
export function importFactory(source: Source, { kind, name }: Origin): { text: string; name: string } {
  if (kind === 'local') return { text: source.text, name };
  const scope = readScope(source.text);
  return kind === 'package'
    ? importPackage(source, scope, name)
    : importBuiltIn(source, scope, EXPORT_NAMES.get(name) ?? name);
}

/** Takes out the imports from the kit and from segment packages whose last use an edit has removed. */
export function dropIdleImports(before: Source, after: Source): string {
  const earlier = readScope(before.text).mentions;
  let { text } = after;
  for (;;) {
    const { mentions, kitImports, statements } = readScope(text);
    const isIdle = (name: string | null): boolean =>
      mentions.get(name ?? '') === 1 && (earlier.get(name ?? '') ?? 0) > 1;
    const index = kitImports?.members.findIndex(({ key }) => isIdle(key)) ?? -1;
    const statement = statements.find(
      (each) =>
        each.type === 'ImportDeclaration' &&
        each.source.value.includes('statusline-segment-') &&
        each.specifiers.length === 1 &&
        each.specifiers.every(({ local }) => isIdle(local.name)),
    );
    if (kitImports && index !== -1) text = removeMember({ ...after, text }, kitImports, index);
    else if (!statement) return text;
    else {
      const span = spanOf(statement);
      const line = { start: lineStart(text, span.start), end: nextLine(text, span.end) };
      text = splice(text, textOf(text, line).trim() === textOf(text, span) ? line : span);
    }
  }
}

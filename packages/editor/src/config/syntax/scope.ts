import { parse } from '@babel/parser';
import type { Expression, Statement, Node as Syntax } from '@babel/types';
import { KIT_MODULES } from '@statusline-kit/config/manage';
import { isFields } from '@statusline-kit/core';
import { messageOf } from '@statusline-kit/core/internal';
import { type Collection, type Member, Refusal, type Span } from './tree';

/** What a name at the top level of a config stands for. */
export type Binding =
  /** `name` is `default`, `*` or that of an export. */
  | { kind: 'import'; from: string; name: string }
  | { kind: 'constant'; value: Expression; isExported: boolean };

/** The top level of a config's code. */
export interface Scope {
  statements: Statement[];
  bindings: Map<string, Binding>;
  /** How often each name is written, its declaration included. */
  mentions: Map<string, number>;
  /** The braces in which names are imported from the kit. Each member's key is its local name. */
  kitImports: Collection | null;
  /** The last statement that imports something. */
  lastImport: Span | null;
}

export function spanOf({ start, end }: Syntax): Span {
  return { start: start ?? 0, end: end ?? 0 };
}

export function keyOf(key: Syntax): string | null {
  if (key.type === 'Identifier') return key.name;
  return key.type === 'StringLiteral' ? key.value : null;
}

function countMentions(node: unknown, mentions: Map<string, number>): void {
  if (Array.isArray(node)) for (const item of node) countMentions(item, mentions);
  if (!isFields(node)) return;
  if (node.type === 'Identifier') mentions.set(String(node.name), (mentions.get(String(node.name)) ?? 0) + 1);
  for (const [part, child] of Object.entries(node)) {
    const isLabel = part === 'imported' || (!node.computed && (part === 'key' || part === 'property'));
    if (!isLabel && part !== 'loc') countMentions(child, mentions);
  }
}

function requiredModule(value: Expression): string | null {
  if (value.type !== 'CallExpression' || keyOf(value.callee) !== 'require') return null;
  const [name] = value.arguments;
  return name?.type === 'StringLiteral' ? name.value : null;
}

function noteImports(
  scope: Scope,
  from: string,
  braces: Span,
  names: [Syntax, local: string, name: string][],
): void {
  for (const [, local, name] of names) scope.bindings.set(local, { kind: 'import', from, name });
  if (from !== KIT_MODULES[0] || names.length === 0) return;
  const members = names.map(
    ([node, key]): Member => ({
      ...spanOf(node),
      key,
      isSpread: false,
      value: { ...spanOf(node), kind: 'code' },
    }),
  );
  const inner = { start: braces.start + 1, end: braces.end - 1 };
  scope.kitImports ??= { ...braces, kind: 'map', isBlock: false, inner, members };
}

function noteStatement(scope: Scope, statement: Statement, text: string): void {
  if (statement.type === 'ImportDeclaration') {
    scope.lastImport = spanOf(statement);
    if (statement.importKind === 'type') return;
    const from = statement.source.value;
    const names: Parameters<typeof noteImports>[3] = [];
    for (const each of statement.specifiers) {
      const name = each.type === 'ImportDefaultSpecifier' ? 'default' : '*';
      if (each.type !== 'ImportSpecifier')
        scope.bindings.set(each.local.name, { kind: 'import', from, name });
      else
        names.push([each, each.local.name, each.importKind === 'type' ? '' : (keyOf(each.imported) ?? '')]);
    }
    const start = text.indexOf('{', spanOf(statement).start);
    noteImports(
      scope,
      from,
      { start, end: text.lastIndexOf('}', spanOf(statement.source).start) + 1 },
      names,
    );
    return;
  }

  const isExported = statement.type === 'ExportNamedDeclaration';
  const declaration = isExported ? statement.declaration : statement;
  if (declaration?.type !== 'VariableDeclaration') return;
  for (const { id, init } of declaration.declarations) {
    if (!init) continue;
    const from = requiredModule(init);
    if (from !== null) scope.lastImport = spanOf(statement);
    if (id.type === 'Identifier') {
      scope.bindings.set(
        id.name,
        from === null ? { kind: 'constant', value: init, isExported } : { kind: 'import', from, name: '*' },
      );
    } else if (id.type === 'ObjectPattern' && from !== null) {
      const names = id.properties.map((each): [Syntax, string, string] =>
        each.type === 'ObjectProperty'
          ? [each, keyOf(each.value) ?? '', keyOf(each.key) ?? '']
          : [each, '', ''],
      );
      noteImports(scope, from, spanOf(id), names);
    }
  }
}

function statementsOf(text: string): Statement[] {
  try {
    return parse(text, {
      sourceType: 'unambiguous',
      plugins: ['typescript'],
      createParenthesizedExpressions: true,
      attachComment: false,
    }).program.body;
  } catch (error) {
    const line = isFields(error) && isFields(error.loc) ? `line ${error.loc.line}: ` : '';
    throw new Refusal(line + messageOf(error).replace(/\.? \(\d+:\d+\)$/, '.'));
  }
}

export function readScope(text: string): Scope {
  const statements = statementsOf(text);
  const scope: Scope = {
    statements,
    bindings: new Map(),
    mentions: new Map(),
    kitImports: null,
    lastImport: null,
  };
  countMentions(statements, scope.mentions);
  for (const statement of statements) noteStatement(scope, statement, text);
  return scope;
}

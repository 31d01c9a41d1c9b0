import type { CallExpression, Node as Syntax } from '@babel/types';
import * as kit from '@statusline-kit/config/kit';
import { isFactory, KIT_MODULES } from '@statusline-kit/config/manage';
import { keyOf, readScope, type Scope, spanOf } from './scope';
import type { Collection, Member, Node, Origin } from './tree';

/** The name under which the kit exports each built-in's factory. */
export const EXPORT_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries<unknown>(kit).flatMap(([name, value]) =>
    isFactory(value) ? [[value.definition.name, name]] : [],
  ),
);

/** The export of the kit that `model` or `kit.model` stands for. */
function kitExportOf(node: Syntax, { bindings }: Scope): string | null {
  const isMember = node.type === 'MemberExpression' && !node.computed;
  const name = isMember ? node.object : node;
  const binding = name.type === 'Identifier' ? bindings.get(name.name) : undefined;
  if (binding?.kind !== 'import' || !KIT_MODULES.includes(binding.from)) return null;
  if (!isMember) return binding.name;
  return binding.name === '*' ? keyOf(node.property) : null;
}

/** Where the factory with this top-level name would come from. */
function originOfName(name: string, { bindings }: Scope): Origin {
  const binding = bindings.get(name);
  const isPackage = binding?.kind === 'import' && binding.name === 'default' && /^[@\w]/.test(binding.from);
  return isPackage ? { kind: 'package', name: binding.from } : { kind: 'local', name };
}

function originOf(callee: Syntax, scope: Scope): Origin | null {
  const exported = kitExportOf(callee, scope);
  const [name] = [...EXPORT_NAMES].find(([, exportName]) => exportName === exported) ?? [];
  if (name !== undefined) return { kind: 'built-in', name };
  return callee.type === 'Identifier' ? originOfName(callee.name, scope) : null;
}

function presetOf(node: Syntax, scope: Scope): { name: string; isLines: boolean } | null {
  if (node.type !== 'MemberExpression' || node.computed) return null;
  const name = keyOf(node.property) ?? '';
  if (kitExportOf(node.object, scope) === 'presets') return { name, isLines: false };
  const preset = name === 'lines' ? presetOf(node.object, scope) : null;
  return preset && { ...preset, isLines: true };
}

function memberOf(node: Syntax, scope: Scope): Member {
  const span = spanOf(node);
  if (node.type === 'SpreadElement')
    return { ...span, key: null, isSpread: true, value: nodeOf(node.argument, scope) };
  if (node.type !== 'ObjectProperty' && node.type !== 'ObjectMethod') {
    return { ...span, key: null, isSpread: false, value: nodeOf(node, scope) };
  }
  // A computed key may be any key, as a spread may hold any.
  const key = node.computed ? null : keyOf(node.key);
  const value: Node = node.type === 'ObjectProperty' ? nodeOf(node.value, scope) : { ...span, kind: 'code' };
  return { ...span, key, isSpread: key === null, value };
}

function collectionOf(node: Syntax, kind: Collection['kind'], parts: Syntax[], scope: Scope): Collection {
  const { start, end } = spanOf(node);
  const members = parts.map((part) => memberOf(part, scope));
  return { start, end, kind, isBlock: false, inner: { start: start + 1, end: end - 1 }, members };
}

function callOf(node: CallExpression, scope: Scope): Node {
  const span = spanOf(node);
  const [argument, ...others] = node.arguments;
  const options = argument ? nodeOf(argument, scope) : null;
  if (argument && options && kitExportOf(node.callee, scope) === 'defineConfig')
    return argument.type === 'ArrowFunctionExpression' ? nodeOf(argument.body, scope) : options;
  const factory = originOf(node.callee, scope);
  if (!factory || others.length > 0 || (options && options.kind !== 'map')) return { ...span, kind: 'code' };
  const inner = argument ? spanOf(argument) : { start: span.end - 1, end: span.end - 1 };
  return { ...span, kind: 'call', factory, inner, options };
}

function nodeOf(node: Syntax, scope: Scope): Node {
  const span = spanOf(node);
  switch (node.type) {
    case 'ParenthesizedExpression':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
      return nodeOf(node.expression, scope);
    case 'StringLiteral':
    case 'NumericLiteral':
    case 'BooleanLiteral':
      return { ...span, kind: 'scalar', value: node.value };
    case 'NullLiteral':
      return { ...span, kind: 'scalar', value: null };
    case 'UnaryExpression':
      if (node.operator !== '-' || node.argument.type !== 'NumericLiteral') break;
      return { ...span, kind: 'scalar', value: -node.argument.value };
    case 'ArrayExpression': {
      const items = node.elements.filter((item) => item !== null);
      if (items.length < node.elements.length) break;
      return collectionOf(node, 'list', items, scope);
    }
    case 'ObjectExpression':
      return collectionOf(node, 'map', node.properties, scope);
    case 'CallExpression':
      return callOf(node, scope);
    case 'MemberExpression': {
      const preset = presetOf(node, scope);
      if (!preset) break;
      return { ...span, kind: 'preset', ...preset };
    }
    case 'Identifier': {
      // A constant that is used here alone can be changed where it is declared, and nothing else changes.
      const binding = scope.bindings.get(node.name);
      if (binding?.kind !== 'constant' || binding.isExported || scope.mentions.get(node.name) !== 2) break;
      const value = nodeOf(binding.value, scope);
      if (value.kind === 'code') break;
      return value;
    }
  }
  return { ...span, kind: 'code' };
}

/** The expression after `export default` or `module.exports =`. */
export function exportedExpression({ statements }: Scope): Syntax | null {
  for (const statement of statements.toReversed()) {
    if (statement.type === 'ExportDefaultDeclaration') return statement.declaration;
    if (statement.type !== 'ExpressionStatement' || statement.expression.type !== 'AssignmentExpression')
      continue;
    const { left, right } = statement.expression;
    const target = left.type === 'MemberExpression' && `${keyOf(left.object)}.${keyOf(left.property)}`;
    if (target === 'module.exports' || target === 'exports.default') return right;
  }
  return null;
}

export function parseCode(text: string): Node | null {
  const scope = readScope(text);
  const exported = exportedExpression(scope);
  return exported && nodeOf(exported, scope);
}

// A built-in describes each option once, in its `schema`. This gives the declarations that text too, for editors to show.
import { readFileSync, writeFileSync } from 'node:fs';
import * as kit from '@statusline-kit/config/kit';
import { fieldAt } from '@statusline-kit/core';
import ts from 'typescript';
import { isFactory } from '../../packages/config/src/built-ins';

function commentFor({ schema, defaults }: kit.SegmentFactory['definition'], option: string): string {
  const description = fieldAt(schema, `${option}.description`);
  if (typeof description !== 'string')
    throw new Error(`The option ${option} has no description in its schema.`);
  const usual = fieldAt(defaults, option);
  return `/** ${description.replace(/\.?$/, '.')}${usual === null ? '' : ` Default \`${JSON.stringify(usual)}\`.`} */\n    `;
}

export function documentOptions(file: string): void {
  const program = ts.createProgram([file], { types: [] });
  const [checker, source] = [program.getTypeChecker(), program.getSourceFile(file)];
  const module = source && checker.getSymbolAtLocation(source);
  const comments = new Map<number, string>();
  for (const exported of module ? checker.getExportsOfModule(module) : []) {
    const factory = Reflect.get(kit, exported.name);
    if (!isFactory(factory)) continue;
    const [parameter] = checker.getTypeOfSymbol(exported).getCallSignatures()[0]?.parameters ?? [];
    for (const { name, declarations } of parameter
      ? checker.getTypeOfSymbol(parameter).getNonNullableType().getProperties()
      : []) {
      const [declaration] = declarations ?? [];
      const isOwn = name in Object(factory.definition.defaults) && declaration?.getSourceFile() === source;
      if (declaration && isOwn) comments.set(declaration.getStart(), commentFor(factory.definition, name));
    }
  }
  let text = readFileSync(file, 'utf8');
  for (const [at, comment] of [...comments].sort(([a], [b]) => b - a))
    text = text.slice(0, at) + comment + text.slice(at);
  writeFileSync(file, text);
}

import { isFields } from '@statusline-kit/core';
import { themeNames, themes } from '@statusline-kit/core/internal';
import * as z from 'zod';
import { PACKAGE_PREFIX } from '../added-packages';
import { builtIns } from '../built-ins';
import { SETTINGS } from '../check/schema';
import { looseName, suggest } from '../check/suggest';
import { isPath, notInstalled } from '../compile/lookup';
import { RUNTIME_MODULE } from '../evaluate/runtime';
import { presets } from '../presets';

export interface Translation {
  /** A CommonJS config that means the same. The data enters it only as JSON literals. */
  code: string;
  importsPackages: boolean;
  runsCommand: boolean;
  problems: string[];
}

const literal = JSON.stringify;

function match<Name extends string>(typed: string, valid: readonly Name[]): Name | undefined {
  return valid.find((name) => looseName(name) === looseName(typed));
}

/** The words that a setting takes. */
function namesOf(schema: unknown): string[] {
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(namesOf);
  if (schema instanceof z.ZodLiteral) return [...schema.values].filter((value) => typeof value === 'string');
  return schema instanceof z.ZodEnum ? schema.options.map(String) : [];
}

/** Turns a JSON or YAML config into code, so that both kinds are cached, run and checked in one way. */
export function translate(data: unknown, isInstalled: (name: string) => boolean): Translation {
  if (!isFields(data)) throw new Error('must hold an object, such as { "lines": [["model", "git"]] }.');
  const found: Omit<Translation, 'code'> = { importsPackages: false, runsCommand: false, problems: [] };
  const names = [...builtIns.keys()];
  const unavailable = (name: string, cause: string, command?: string): string =>
    `runtime.unavailable(...${literal([name, cause, command])})`;

  function factory(name: string): string {
    const builtIn = match(name, names);
    if (builtIn === 'command') found.runsCommand = true;
    if (builtIn !== undefined) return `runtime.builtIn(${literal(builtIn)})`;
    if (isPath(name) || isInstalled(name)) {
      found.importsPackages = true;
      return `runtime.fromPackage(${literal(name)}, () => require(${literal(name)}))`;
    }
    const missing = notInstalled(name);
    if (/^@|^statusline-/.test(name)) return unavailable(name, missing.cause, missing.command);
    // Never `statusline add` for a bare word, which on npm is some stranger's package.
    const inFull = PACKAGE_PREFIX + name;
    const advice = isInstalled(inFull)
      ? `Did you mean "${inFull}"?`
      : suggest(name, names, "Use a built-in segment's name, or the full name of an installed package.");
    return unavailable(name, `unknown segment "${name}". ${advice}`);
  }

  function line(entry: unknown, place: string): string {
    if (!entry) return 'null';
    if (Array.isArray(entry)) return `[${entry.map((item, index) => line(item, `${place}[${index}]`))}]`;
    if (typeof entry === 'string') return `${factory(entry.trim())}()`;
    const { use, ...options } = isFields(entry) ? entry : { use: null };
    if (typeof use === 'string') return `${factory(use.trim())}(${literal(options)})`;
    return `${unavailable('segment', `${place} must be a segment's name, or an object with the name under "use".`)}()`;
  }

  function choose<Name extends string>(
    kind: string,
    typed: unknown,
    valid: readonly Name[],
  ): Name | undefined {
    const name = match(String(typed), valid);
    if (name !== undefined) return name;
    const advice = suggest(String(typed), valid, `Use one of: ${valid.join(', ')}.`);
    found.problems.push(`unknown ${kind} ${literal(typed)}. ${advice}`);
    return undefined;
  }

  const { $schema: _, preset, lines, ...settings }: Record<string, unknown> = data;
  // YAML reads `colors: 256` as a number.
  if (typeof settings.colors === 'number') settings.colors = String(settings.colors);
  for (const [key, schema] of Object.entries(SETTINGS)) {
    const typed = settings[key];
    if (typeof typed === 'string') settings[key] = match(typed, namesOf(schema)) ?? typed;
  }
  if (isFields(settings.theme)) {
    const { extends: parent = 'default', ...colors } = settings.theme;
    settings.theme = { ...themes[choose('theme', parent, themeNames) ?? 'default'], ...colors };
  }
  if (isFields(settings.notify) && 'command' in settings.notify) found.runsCommand = true;
  const base = preset === undefined ? undefined : choose('preset', preset, Object.keys(presets));
  const rows = Array.isArray(lines) ? line(lines, 'lines') : literal(lines);
  const parts = [
    ...(base ? [`...runtime.preset(${literal(base)})`] : []),
    `...${literal(settings)}`,
    ...(lines == null ? [] : [`lines: ${rows}`]),
  ];
  const code = `const runtime = require("${RUNTIME_MODULE}");\nexports.default = { ${parts.join(', ')} };\n`;
  return { ...found, code };
}

import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import type { Env } from '@statusline-kit/core/internal';
import { shortPath } from '../output/report';

const MAX_FRAMES = 3;
const MAX_LINE_LENGTH = 120;

/** `at load (file:line:column)`, or the same with no function. */
const FRAME = /^\s*at (?:.*? \((.+):(\d+):(\d+)\)|(?:async )?(.+):(\d+):(\d+))$/gm;

function sourceOf(bundle: string, line: number, column: number, env: Env): string[] | null {
  try {
    const map = new SourceMap(JSON.parse(readFileSync(`${bundle}.map`, 'utf8')));
    const entry = map.findEntry(line - 1, column - 1);
    if (!('originalSource' in entry) || entry.generatedLine !== line - 1) return null;
    // The map's own copy of the source is the one that ran, whatever has been edited since.
    const source = map.payload.sourcesContent[map.payload.sources.indexOf(entry.originalSource)];
    const code = source?.split('\n')[entry.originalLine]?.trim().slice(0, MAX_LINE_LENGTH);
    const place = `${shortPath(entry.originalSource, env)}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
    return [`at ${place}`, ...(code ? [`  ${code}`] : [])];
  } catch {
    // Only a config's build has a map, and an old build is pruned.
    return null;
  }
}

/** The frames of a stack that lie in a config or its packages, each with its line of source. */
export function sourceLines(stack: string | null, env: Env): string[] {
  return [...(stack ?? '').matchAll(FRAME)]
    .map((match) => {
      const [bundle = '', line, column] = match.slice(1).filter(Boolean);
      return sourceOf(bundle, Number(line), Number(column), env);
    })
    .filter((lines) => lines !== null)
    .slice(0, MAX_FRAMES)
    .flat();
}

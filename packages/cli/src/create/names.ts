import { builtIns } from '@statusline-kit/config';
import { PACKAGE_PREFIX } from '@statusline-kit/config/manage';

const WORDS = /^[a-z0-9]+(-[a-z0-9]+)*$/;
/** With the prefix and a scope, well inside npm's 214 characters and Windows's 260 for a path. */
const MAX_LENGTH = 64;

export interface Names {
  /** `weather` */
  segment: string;
  /** `statusline-segment-weather` */
  folder: string;
  /** The folder's name, after the scope if there is one. */
  package: string;
}

function nearestValid(text: string): string {
  const words = text.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase();
  return words.match(/[a-z0-9]+/g)?.join('-') ?? 'weather';
}

/** Takes `weather`, `statusline-segment-weather`, or either after an npm scope. */
export function namesFor(typed: string): Names {
  if (typed.length > MAX_LENGTH) {
    throw new Error(`That name has ${typed.length} characters. Choose one of ${MAX_LENGTH} at most.`);
  }
  const scope = /^@[a-z0-9][a-z0-9._-]*\//.exec(typed)?.[0] ?? '';
  const rest = typed.slice(scope.length);
  const segment = rest.startsWith(PACKAGE_PREFIX) ? rest.slice(PACKAGE_PREFIX.length) : rest;
  if (!WORDS.test(segment)) {
    throw new Error(
      `${JSON.stringify(typed)} cannot name a segment. Use lower-case letters and digits with single hyphens ` +
        `between them, such as "${scope}${nearestValid(segment)}".`,
    );
  }
  // Segments of one name share their stores.
  if (builtIns.has(segment)) {
    throw new Error(
      `"${segment}" is a built-in segment. Choose another name, such as "${scope}my-${segment}".`,
    );
  }
  return { segment, folder: PACKAGE_PREFIX + segment, package: scope + PACKAGE_PREFIX + segment };
}

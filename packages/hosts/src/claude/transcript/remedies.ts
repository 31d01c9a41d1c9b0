/** No character of these means anything in JSON, in a shell or in a permission rule, but for a pattern's last `/**`. */
const PLAIN_PATTERN = /^[\p{L}\p{N}_@+./ -]+(?:\/\*\*)?$/u;
const PLAIN_NAME = /^\w[\w.:-]*$/;

const SHELL_LIMIT = 10_000;

/** What to type into Claude Code, or add to its settings. `null` for a name that is not safe to paste. */
export const remedies = {
  /** A rule takes `//` for the root. */
  denyFile: (pattern: string): string | null =>
    PLAIN_PATTERN.test(pattern) ? `"Read(${pattern.startsWith('/') ? '/' : './'}${pattern})"` : null,
  /** The host takes `all` for every server. */
  disableServer: (name: string): string | null =>
    PLAIN_NAME.test(name) && name !== 'all' ? `/mcp disable ${name}` : null,
  denyServer: (id: string): string | null => (PLAIN_NAME.test(id) ? `"mcp__${id}"` : null),
  /** Longer output goes to a file, and the model gets its path and first lines. */
  limitShell: { paste: `"bashOutputMaxChars": ${SHELL_LIMIT}`, limit: SHELL_LIMIT, preview: 2300 },
  editMemory: '/memory',
};

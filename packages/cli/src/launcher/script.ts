export function launcherScript(paths: { node: string; entry: string; state: string }): string {
  return `exec '${paths.node}' '${paths.entry}'\n`;
}

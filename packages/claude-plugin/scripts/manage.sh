#!/bin/sh
# The slash commands run this on a host without mods. It is here only to say so when Node is missing.
# Their files allow any `sh` command: hosts as old as 2.0 do not expand the plugin's path in that rule.
if ! command -v node >/dev/null; then
  echo "statusline-kit needs Node, which is not on PATH. Get it from https://nodejs.org, restart Claude Code, and run /statusline-kit:$1 again." >&2
  exit 1
fi
exec node "${0%/*}/manage.mjs" "$@"

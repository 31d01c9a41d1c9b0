#!/bin/sh
# The slash commands run this on a host without mods. It is here only to say so when Node is missing.
if ! command -v node >/dev/null; then
  echo "statusline-kit needs Node, which is not on PATH. Get it from https://nodejs.org, restart Claude Code, and run /statusline-kit:$1 again." >&2
  exit 1
fi
exec node "${0%/*}/manage.mjs" "$@"

#!/bin/sh
# Starts statusline-kit. When nothing that the last frame depends on has changed, it prints that frame again and
# starts no Node. Written by `statusline install`. The path to a frame uses shell built-ins only.
node=@NODE@
entry=@ENTRY@
state=@STATE@

is_usable_node() {
  [ -x "$1" ] && "$1" -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' </dev/null >/dev/null 2>&1
}

# A version manager or a package upgrade has moved Node.
find_node() {
  remembered=$state/cache/node-path
  if [ -f "$remembered" ] && IFS= read -r found <"$remembered" && [ -f "$found" ] && [ -x "$found" ]; then
    node=$found
    return 0
  fi
  for found in "$(command -v node)" "${node%/*/bin/node}"/*/bin/node \
    "${NVM_DIR:-$HOME/.nvm}"/versions/node/*/bin/node "$HOME"/.volta/bin/node \
    "$HOME"/.local/share/fnm/node-versions/*/installation/bin/node \
    "$HOME/Library/Application Support"/fnm/node-versions/*/installation/bin/node \
    "$HOME"/.local/share/mise/installs/node/*/bin/node "$HOME"/.asdf/installs/nodejs/*/bin/node \
    /opt/homebrew/bin/node /usr/local/bin/node /usr/bin/node; do
    is_usable_node "$found" || continue
    node=$found
    (umask 077 && printf '%s\n' "$node" >"$remembered") 2>/dev/null
    return 0
  done
  return 1
}

start_node() {
  if [ ! -f "$entry" ]; then
    echo 'statusline is gone: install it again'
  elif [ -x "$node" ] || find_node; then
    exec "$node" "$entry" "$@"
  else
    echo 'statusline needs Node 20 or later'
  fi
  exit $(($# > 0))
}

# Splits the input into the host's clock, which differs on every run, and the rest. Trimming patterns off the
# whole line would take time that grows with the square of its length.
split_input() {
  clock='' session='' key=''
  set -f
  IFS=,
  for field in $input; do
    case $field in
    *'"total_duration_ms":'*)
      clock=${field##*:}
      clock=${clock%%[!0-9]*}
      ;;
    *'"session_id":"'*)
      session=${field#*:\"}
      session=${session%%\"*}
      key=$key,$field
      ;;
    *) key=$key,$field ;;
    esac
  done
  unset IFS
  set +f
  case $session in *[!0-9A-Za-z_-]*) return 1 ;; esac
  [ -n "$session" ] && [ -n "$clock" ]
}

# The format is described in saved-frame.ts.
reprint() {
  IFS= read -r line && [ "$line" = "$key" ] || return 1
  read -r from renewal until && [ "$clock" -ge "$from" ] && [ "$clock" -lt "$until" ] || return 1
  set --
  while IFS= read -r line; do
    # shellcheck disable=SC3013 # -nt is in POSIX since 2024, and in every sh long before.
    case $line in
    +*) [ -e "${line#?}" ] && [ "$frame" -nt "${line#?}" ] || return 1 ;;
    -*) [ ! -e "${line#?}" ] || return 1 ;;
    =*)
      IFS= read -r copy && [ "$copy" = "$line" ] || return 1
      set -- "$@" "${line#?}"
      ;;
    .)
      [ $# -gt 0 ] && printf '%s\n' "$@"
      return
      ;;
    *) return 1 ;;
    esac
  done
  return 1
}

hand_over() {
  export STATUSLINE_INPUT="$input" STATUSLINE_FRAME="$frame" STATUSLINE_KEY="$key"
}

# A cached value, such as git's status, is due. One process, which nothing waits for, recomputes it and saves the
# next frame.
renew() {
  # shellcheck disable=SC3013
  [ "$frame.renewing" -nt "$frame" ] && return
  (umask 077 && echo >"$frame.renewing") || return
  hand_over
  start_node --renew-frame &
}

if [ $# -gt 0 ] || [ -t 0 ]; then start_node "$@"; fi

IFS= read -r input
if [ ${#input} -gt 20000 ]; then
  # Too long to hand over in the environment.
  { printf '%s\n' "$input" && cat; } | start_node
  exit 0
fi

frame=''
if split_input; then
  key="$COLUMNS,$NO_COLOR,$FORCE_COLOR,$TERM,$COLORTERM,$TZ,$HOME,$CLAUDE_PID,$entry$key"
  frame=${CLAUDE_CONFIG_DIR:-$HOME/.claude}/statusline/sessions/$session/frame
  if [ -f "$frame" ] && reprint 2>/dev/null <"$frame"; then
    # The host waits for whoever holds its pipes, and a shell keeps copies of those it redirects for one command.
    exec </dev/null >/dev/null 2>&1
    [ "$clock" -lt "$renewal" ] || renew
    exit 0
  fi
fi
hand_over
start_node

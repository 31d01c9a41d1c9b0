#!/bin/sh
# statusline-kit's quick client, written by `statusline install`. It asks the window's engine for a frame with shell
# built-ins alone. In every other case it hands over to the Node client, which can start an engine, or replace one.
node=@NODE@
entry=@ENTRY@
build=@BUILD@
host_folder=@FOLDER@

# Sets `host_pid`, and the `ending` of the host's windows' names. It fails for arguments that ask for more than a frame.
find_host() {
  case $* in
  @HOSTS@ ;;
  *) return 1 ;;
  esac
}

# The same name as address.ts gives, for the ids that a host sends.
find_window() {
  case $host_pid in
  '' | *[!0-9]*)
    case $input in *'"session_id"'*) ;; *) return 1 ;; esac
    window=${input#*\"session_id\"}
    window=${window#*\"}
    window=session-${window%%\"*}
    case $window in *[!0-9A-Za-z_-]*) return 1 ;; esac
    ;;
  *) window=pid-$host_pid ;;
  esac
}

# The other end is server/fifo.ts, which describes the exchange.
exchange() {
  exec 3<&- 6<&-
  { printf '%s\0' "$build" && printf '%s\0' "$here" "$input" && export -p && printf '\0'; } >&4 || return
  frame=''
  while IFS= read -r row <&5; do
    case $row in
    =*)
      frame="$frame${row#=}
"
      ;;
    *)
      printf '\0' >&4
      [ -n "$frame" ]
      return
      ;;
    esac
  done
  return 1
}

ask_engine() {
  # Each machine that uses this profile has a file of its own, and can enter only its own engine's folder.
  # From there on the names are relative, so they stay those of one pair even if the engine replaces it.
  for address in "$host_folder/statusline/engines/$window$ending".* ''; do
    [ -n "$address" ] || return
    IFS= read -r folder <"$address" && cd -P "$folder/fifo" && break
  done
  # shellcheck disable=SC3067 # -O is in dash, bash and BusyBox.
  [ -O . ] && [ -p in ] && [ -p out ] || return
  set -C
  true >taken || return
  # Opening a FIFO both ways never blocks. Only one way is kept, so that a dead engine shows as the end of the file.
  # `exec` would exit if an opening failed, and after `command exec` the bash of macOS hangs at the next `return`.
  # shellcheck disable=SC2094
  { exchange; } 3<>in 6<>out 4>in 5<out
}

input=''
longest=20000
is_command=0
find_host "$@" || is_command=1
if [ $is_command = 0 ] && [ ! -t 0 ]; then
  # Only some shells can stop at a length. This one is past the limit, so the Node client refuses it.
  # shellcheck disable=SC3045
  if [ -n "$BASH_VERSION" ]; then IFS= read -r -n 1048577 input; else IFS= read -r input; fi
  here=${PWD:-/}
  trap '' PIPE
  if [ -z "$STATUSLINE_ENGINE" ] && [ ${#input} -le "$longest" ] && find_window && ask_engine 2>/dev/null; then
    printf '%s' "$frame"
    exit 0
  fi
  set +C
  cd "$here" 2>/dev/null || cd /
fi

# A shell parses as it goes, so what follows costs the quick way nothing.

is_usable_node() {
  [ -x "$1" ] && "$1" -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' </dev/null >/dev/null 2>&1
}

# A version manager or a package upgrade has moved Node, or broken it.
find_node() {
  for node in "$(command -v node)" "${node%/*/bin/node}"/*/bin/node \
    "${NVM_DIR:-$HOME/.nvm}"/versions/node/*/bin/node "$HOME"/.volta/bin/node \
    "$HOME"/.local/share/fnm/node-versions/*/installation/bin/node \
    "$HOME/Library/Application Support"/fnm/node-versions/*/installation/bin/node \
    "$HOME"/.local/share/mise/installs/node/*/bin/node "$HOME"/.asdf/installs/nodejs/*/bin/node \
    /opt/homebrew/bin/node /usr/local/bin/node /usr/bin/node; do
    is_usable_node "$node" && return
  done
  return 1
}

# The status line's own run always exits 0, so any other status means that Node did not start.
run_node() {
  if [ ${#input} -gt "$longest" ]; then
    printf '%s\n' "$input" | "$node" "$entry" "$@"
  elif [ -n "$input" ]; then
    STATUSLINE_INPUT=$input "$node" "$entry" "$@"
  else
    "$node" "$entry" "$@"
  fi
}

hand_over() {
  if [ ! -f "$entry" ]; then
    echo 'statusline is gone: install it again'
    exit $is_command
  fi
  [ -x "$node" ] && run_node "$@" && exit
  status=$?
  is_usable_node "$node" && exit "$status"
  if find_node; then
    run_node "$@"
    exit
  fi
  echo 'statusline needs Node 20 or later, and found none that starts'
  exit $is_command
}

hand_over "$@"

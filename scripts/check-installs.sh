#!/usr/bin/env bash
# Installs statusline-kit in each documented way and draws a frame with it, outside the checkout. Then takes a
# new segment from `create` to `add`. Needs the registry and a few minutes. The git installs use the last commit.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export npm_config_audit=false npm_config_fund=false npm_config_prefer_offline=true npm_config_loglevel=error

# Usage: at_home HOME COMMAND...
at_home() {
  local home=$1
  shift
  (cd "$home" && env -i PATH="$PATH" HOME="$home" NO_COLOR=1 "$@")
}

# Usage: expect_frame STATUSLINE HOME TEXT
expect_frame() {
  local frame
  frame=$(at_home "$2" "$1" <<<'{"model":{"display_name":"Opus"}}')
  echo "$frame"
  [[ $frame == *Opus*"$3"* ]] || { echo "Expected a frame with \"$3\" from $1." >&2; exit 1; }
}

# Usage: check NAME local|global NPM_INSTALL_ARGUMENTS...
check() {
  local folder=$scratch/$1 scope=$2 bin
  echo "== $1"
  shift 2
  mkdir -p "$folder/prefix" "$folder/home"
  if [[ $scope == global ]]; then
    (cd "$folder" && npm install --global --prefix "$folder/prefix" "$@")
    bin=$folder/prefix/bin/statusline
  else
    (cd "$folder/prefix" && echo '{}' >package.json && npm install "$@")
    bin=$folder/prefix/node_modules/.bin/statusline
  fi
  cat >"$folder/home/statusline.config.ts" <<'CONFIG'
import { defineConfig, defineSegment, model } from 'statusline-kit';
const sum = defineSegment({ name: 'sum', render: (): string => `sum ${40 + 2}` });
export default defineConfig({ lines: [[model(), sum()]] });
CONFIG
  expect_frame "$bin" "$folder/home" 'sum 42'
}

tarball=$scratch/$(cd "$root" && npm pack --silent --pack-destination "$scratch")
check tarball-local local "$tarball"
check tarball-global global "$tarball"
check git-local local --allow-git=root "git+file://$root"
check git-global global --install-links --allow-git=root "git+file://$root"

echo '== a new segment'
statusline=$scratch/tarball-global/prefix/bin/statusline
home=$scratch/author
mkdir "$home"
at_home "$home" "$statusline" create tidy
cd "$home/statusline-segment-tidy"
npm install
npm test
npm pack
"$root/node_modules/.bin/publint" --strict ./*.tgz
CLAUDE_CONFIG_DIR=$home/.claude "$statusline" add ./*.tgz
echo '{ "lines": [["model", { "use": "statusline-segment-tidy", "greeting": "Howdy" }]] }' >"$home/statusline.config.json"
expect_frame "$statusline" "$home" Howdy

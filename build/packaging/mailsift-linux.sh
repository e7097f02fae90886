#!/bin/sh
# A command runs on Electron's own Node and needs no display. Anything else opens the window.
here=$(dirname "$(readlink -f "$0")")
app=$here/resources/app
export NODE_COMPILE_CACHE="${NODE_COMPILE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/mailsift/compiled}"

for argument; do
  case $argument in
    -h | --help | -V | --version | [!-]*)
      ELECTRON_RUN_AS_NODE=1 exec "$here/mailsift-app" --require "$app/lifeline.cjs" "$app/dist/cli.js" "$@"
      ;;
  esac
done

unset ELECTRON_RUN_AS_NODE
# Chromium refuses to start its sandbox as root.
if [ "$(id -u)" = 0 ]; then set -- --no-sandbox "$@"; fi
exec "$here/mailsift-app" "$@"

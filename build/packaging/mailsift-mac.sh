#!/bin/sh
contents=$(dirname "$(readlink -f "$0")")/../..
app=$contents/Resources/app
if [ $# = 0 ]; then exec open "$contents/.."; fi
ELECTRON_RUN_AS_NODE=1 exec "$contents/MacOS/Mailsift" --require "$app/lifeline.cjs" "$app/dist/cli.js" "$@"

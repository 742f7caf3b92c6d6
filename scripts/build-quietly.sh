#!/bin/sh
# Builds what has changed, and shows the build's output only if it fails.
log=$(TURBO_TELEMETRY_DISABLED=1 npm run --silent build 2>&1) && exit
printf '%s\n' "$log" >&2
exit 1

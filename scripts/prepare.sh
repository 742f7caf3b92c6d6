#!/bin/sh
# Builds what the package ships. npm runs this when it packs, and when it installs from git.
set -e
# A global install from git, like packing a fresh clone, gets here without the build tools.
[ -d node_modules/esbuild ] || npm ci --global=false --include=dev --ignore-scripts >&2
npm run --silent bundle
tsx scripts/declarations.ts

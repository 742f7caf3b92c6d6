#!/bin/sh
# Installs the dependencies, unless they are already those of the lockfile.
if [ ! -f node_modules/.package-lock.json ] || [ package-lock.json -nt node_modules/.package-lock.json ]; then
  npm ci >&2
fi

#!/bin/sh
# Extracts from the files given, which are relative to where npm was called, or else from the examples.
cli="$PWD/dist/cli.js"
if [ $# -eq 0 ]; then
  exec node "$cli" extract examples/abstracts.jsonl examples/pubmed.xml examples/note.txt
fi
cd "${INIT_CWD:-.}" && exec node "$cli" extract "$@"

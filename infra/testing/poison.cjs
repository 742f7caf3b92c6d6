// Preloaded with NODE_OPTIONS=--require, this makes marked documents crash or hang the thread that parses them.
if (!require('node:worker_threads').isMainThread) {
  const parse = JSON.parse;
  JSON.parse = (text, reviver) => {
    if (String(text).includes('POISON-CRASH')) process.exit(1);
    while (String(text).includes('POISON-HANG'));
    return parse(text, reviver);
  };
}

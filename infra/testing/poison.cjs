// Preloaded with NODE_OPTIONS=--require, this makes marked documents kill or hang the process that extracts from them.
if (process.argv[1]?.endsWith('step-worker.js')) {
  const parse = JSON.parse;
  JSON.parse = (text, reviver) => {
    if (String(text).includes('POISON-CRASH')) process.kill(process.pid, 'SIGKILL');
    if (String(text).includes('POISON-HANG')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    return parse(text, reviver);
  };
}

export { openSearchSink } from './search-sink.ts';

export const MAX_BODY_BYTES: number = 16 * 1024 * 1024;
export const MAX_BATCH_DOCUMENTS = 1000;
/** The bodies that are being received, waiting or worked on, all together. */
export const MAX_QUEUED_BYTES: number = 4 * MAX_BODY_BYTES;
/** The documents given back from an uploaded file. */
export const MAX_FILE_DOCUMENTS = 500;
export const WORK_TIMEOUT_MS = 60_000;

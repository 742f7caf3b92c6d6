import type { ServiceContext } from '@keytruss/adapters/service';
import { pause } from '@keytruss/pipeline';
import { INDEX_STAGE, type IndexPorts, persist, repairAfter } from '@keytruss/pipeline/stream';

const POLL_MS = 2000;

/** Until the signal, covers for indexers that wrote an old state and died before they could see so themselves. */
export async function repairOverdueWrites(ports: IndexPorts, { log, metrics, signal }: ServiceContext): Promise<void> {
  const warn = (err: unknown): void => log.warn({ err }, 'unfinished writes cannot be checked yet');
  for (; !signal.aborted; await pause(POLL_MS, signal)) {
    try {
      for (const write of await ports.writes.overdue()) {
        metrics.count(INDEX_STAGE, 'republished', await persist(() => repairAfter(write, ports), signal, warn));
      }
    } catch (error) {
      warn(error);
    }
  }
}

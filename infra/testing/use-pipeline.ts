import { inject, onTestFinished } from 'vitest';
import type {} from '../servers/global-setup.ts';
import type { Environment } from './processes.ts';
import { createTestPipeline, type TestPipeline } from './test-pipeline.ts';

/** A pipeline for the running test, on the run's shared servers. */
export async function usePipeline(settings: Environment = {}): Promise<TestPipeline> {
  const pipeline = await createTestPipeline(inject('servers'), { KEYTRUSS_THREADS: '1', ...settings });
  onTestFinished(() => pipeline.close());
  return pipeline;
}

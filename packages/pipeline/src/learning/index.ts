export * from './compare-models.ts';
export * from './gate.ts';
export * from './retrain-stage.ts';
export * from './retraining.ts';
export * from './save-model.ts';
export * from './spool.ts';

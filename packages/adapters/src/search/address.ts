import { createHash } from 'node:crypto';
import { changedId, type SearchChange } from '@keytruss/pipeline';
import type { Address, Engine } from './engine.ts';
import { isScalar, metaLeaves } from './meta-leaves.ts';
import type { SearchSettings } from './search-settings.ts';

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** The id itself where the engine takes it; else, as for a DOI in Meilisearch, its hash. */
export function acceptableId(id: string, engine: Engine): string {
  return engine.acceptsId(id) ? id : `sha256-${digest(id)}`;
}

/** Whether addresses depend on `meta`, which can change and which a deletion lacks. */
export function addressNeedsMeta({ idTemplate, routingTemplate = '' }: SearchSettings): boolean {
  return `${idTemplate}${routingTemplate}`.includes('{meta.');
}

/** Undefined when the change lacks a value that a template names. */
export function addressOf(change: SearchChange, settings: SearchSettings, engine: Engine): Address | undefined {
  const meta = ('document' in change && change.document.meta) || {};
  let complete = true;
  const fill = (template: string): string =>
    template.replace(/\{([^}]+)\}/g, (_, path: string) => {
      if (path === 'id') return changedId(change);
      const value = metaLeaves({ meta }).find(([name]) => name === path)?.[1];
      if (isScalar(value) && value !== '') return String(value);
      complete = false;
      return '';
    });
  const id = acceptableId(fill(settings.idTemplate), engine);
  const routing = settings.routingTemplate && fill(settings.routingTemplate);
  return complete ? { id, routing } : undefined;
}

export function addressKey({ id, routing }: Address): string {
  return JSON.stringify([id, routing]);
}

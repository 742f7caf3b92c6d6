import { KeywordError } from '../keyword-error.ts';
import type { Model } from '../model/model.ts';
import { type MethodName, needsModel, type Settings } from '../options.ts';
import type { Language } from '../text/languages.ts';
import { degeneracyMethod } from './degeneracy.ts';
import { graphletBayesMethod } from './graphlet-bayes.ts';
import type { Method } from './method.ts';
import { rankerMethod } from './ranker.ts';
import { textrankMethod } from './textrank.ts';
import { tfidfMethod } from './tfidf.ts';

function required(model: Model | undefined): Model {
  if (!model) throw new KeywordError('INVALID_OPTION', 'this method needs a model');
  return model;
}

const METHODS: Record<MethodName, (settings: Settings, model?: Model) => Method> = {
  ranker: (_settings, model) => rankerMethod(required(model)),
  'graphlet-bayes': (_settings, model) => graphletBayesMethod(required(model)),
  tfidf: (settings, model) => tfidfMethod(settings, required(model)),
  corerank: (settings) => degeneracyMethod(settings),
  dens: (settings) => degeneracyMethod(settings, 'dens'),
  inf: (settings) => degeneracyMethod(settings, 'inf'),
  main: (settings) => degeneracyMethod(settings, 'main'),
  textrank: textrankMethod,
};

/** The method of the settings; or `corerank`, if that needs a model and this one is of another language. */
export function chooseMethod(
  settings: Settings,
  language: Language,
  model?: Model,
): { name: MethodName; method: Method } {
  const isForeignModel = needsModel(settings.method) && model && model.manifest.options.language !== language.code;
  const name = isForeignModel ? 'corerank' : settings.method;
  return { name, method: METHODS[name](settings, model) };
}

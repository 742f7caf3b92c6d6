import { fold } from './keys.ts';
import { ENGLISH, type Language } from './languages.ts';
import { NOUN, PLURAL_NOUN, tagsOf } from './tags.ts';

/** What a token can be in a keyword. A content word: all of it, or a part. */
export const WORD = 0;
/** A letter or number that belongs to a neighbouring word, as in "vitamin A" and "type 2": a part, never all. */
export const ATTACHED = 1;
export const STOP = 2;
/** A number, link, section label or one of the user's stop words: no part. */
export const NOISE = 3;

export const CAPITALISED: number = 1 << 0;
/** Two or more letters, all capitals. */
export const UPPER_CASE: number = 1 << 1;
/** A capital after the first letter, as in "mRNA" and "IL-6". */
export const INNER_CAPITAL: number = 1 << 2;
export const HAS_DIGIT: number = 1 << 3;
export const COMPOUND: number = 1 << 4;
export const POSSESSIVE: number = 1 << 5;
export const CAN_BE_NOUN: number = 1 << 6;
/** A stop word that is part of many terms, as in "right ventricle" and "substance use". */
export const WEAK_STOP_WORD: number = 1 << 7;
/** A dot after it ends no sentence. */
export const SHORTENED: number = 1 << 8;
/** A sign that the text is not in the language that it is read as. */
export const FOREIGN: number = 1 << 9;
export const HEADING_WORD: number = 1 << 10;
/** A number after it is part of a name. */
export const TAKES_NUMBER: number = 1 << 11;
// The neighbours of these four decide their kind: see context-rules.ts.
export const LETTER: number = 1 << 12;
export const INTEGER: number = 1 << 13;
export const STATISTIC: number = 1 << 14;
export const CAPITAL_STOP_WORD: number = 1 << 15;

/** What a spelling says about a word, out of context. */
export interface WordTraits {
  kind: number;
  tag: number;
  flags: number;
}

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

const UNITS =
  'mg|kg|g|[μµunp]g|[mdμµu]?[lL]|[mμµunp]?mol|[mμµunp]M|[kcmμµun]m|mmHg|[kM]?Hz|k?Da|IU|kcal|min|ms|hr?|ppm';
const UNIT = new RegExp(`^(?:${UNITS})[-−]?[123²³]?$`);
const COUNTED = 'year|yr|month|week|wk|day|d|hour|minute|fold|item|point|time|percent|st|nd|rd|th|s|x|m|e[-+]?\\d+';
const QUANTITY = new RegExp(
  `^\\p{N}[^\\p{L}]*(?:(?:to|and)-[^\\p{L}]+)?(?:${UNITS}|${COUNTED})s?[23²³]?(?:-olds?)?$`,
  'u',
);
const SHORTENED_WORDS = words('e.g i.e vs al fig figs eq cf approx ca resp sp spp dr mr mrs ms prof');
const NEVER_CONTENT = words('p-value p-values and or the of not with for from');
const WEAK_STOP_WORDS = words(`of right use value changes cause causes course help self first second third mean name
  need needs zero two three new near non best next whole`);
const STATISTICS = words('CI CIs OR ORs aOR AOR HR aHR RR SD SE SEM IQR SMD WMD MD R2 I2 AUC df');
const NUMBERED = words(`type stage grade phase class subtype serotype genotype chromosome trisomy interleukin caspase
  factor receptor protein kinase ataxia complex troponin collagen angiotensin omega industry`);
const HEADING_WORDS = words(`abstract aim aims background case cases conclusion conclusions context design discussion
  finding findings funding goal goals hypothesis implications importance interpretation intervention interventions
  introduction keywords limitations material materials measurements measures method methodology methods objective
  objectives outcome outcomes participants patients presentation purpose purposes rationale registration relevance
  result results setting settings significance subjects summary unlabelled availability motivation evidence sources
  selection extraction synthesis criteria review report description population exposure exposures statement
  covered opinion highlights approach`);
/** Very common in other European languages, and no words of English. */
const FOREIGN_WORDS = words(`le les des une est dans pour avec sur du et de la der die das und ist nicht mit von bei
  den el los las una para con por que del y en il di che della gli dos uma com em het een van zijn och att av og się ve`);

function shapeFlags(spelling: string, folded: string): number {
  let flags = 0;
  if (spelling !== folded) {
    if (/^\p{Lu}/u.test(spelling)) flags |= CAPITALISED;
    if (/.\p{Lu}/u.test(spelling)) flags |= INNER_CAPITAL;
    if (/^\p{Lu}{2,}$/u.test(spelling)) flags |= UPPER_CASE;
  }
  if (/\d/.test(folded)) flags |= HAS_DIGIT;
  if (/[-‐–]/.test(folded)) flags |= COMPOUND;
  if (folded.endsWith("'s")) flags |= POSSESSIVE;
  return flags;
}

/** Makes the function that judges each distinct spelling of a language. */
export function createWordJudge(language: Language): (spelling: string) => WordTraits {
  const stopWords = new Set(language.stopWords);
  const english = language === ENGLISH;
  const ownScript = language.code === 'ru' ? /[а-я]/ : /[a-z]/;

  return (spelling) => {
    const folded = fold(spelling);
    if (!/\p{L}/u.test(folded) || QUANTITY.test(spelling)) {
      return { kind: NOISE, tag: NOUN, flags: /^\d{1,2}$/.test(spelling) ? INTEGER : 0 };
    }
    let flags = shapeFlags(spelling, folded);
    const isName = (flags & (INNER_CAPITAL | HAS_DIGIT | POSSESSIVE)) !== 0;
    const tags = english && !isName ? tagsOf(folded) : [NOUN];
    if (tags.some((tag) => tag <= PLURAL_NOUN)) flags |= CAN_BE_NOUN;
    if (english && WEAK_STOP_WORDS.has(folded)) flags |= WEAK_STOP_WORD;
    if (HEADING_WORDS.has(folded)) flags |= HEADING_WORD;
    if (NUMBERED.has(folded) || folded.endsWith('virus')) flags |= TAKES_NUMBER;
    if (STATISTICS.has(spelling)) flags |= STATISTIC;
    if (english && FOREIGN_WORDS.has(spelling)) flags |= FOREIGN;

    let kind = WORD;
    if (/^\p{L}$/u.test(folded)) {
      kind = STOP;
      flags |= LETTER;
    } else if (UNIT.test(spelling)) {
      kind = NOISE;
    } else if (SHORTENED_WORDS.has(folded) && !(flags & INNER_CAPITAL) && spelling !== 'Ca' && spelling !== 'Al') {
      kind = STOP;
      flags |= SHORTENED;
    } else if (NEVER_CONTENT.has(folded)) {
      kind = STOP;
    } else if (stopWords.has(folded)) {
      if (flags & INNER_CAPITAL) flags |= CAPITAL_STOP_WORD;
      else kind = STOP;
    } else if (!ownScript.test(folded)) {
      flags |= FOREIGN;
    }
    return { kind, tag: tags[0], flags };
  };
}

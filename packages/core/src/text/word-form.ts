import { ENGLISH, type Language } from './languages.ts';
import { NOUN, tagsOf } from './tags.ts';
import { WordNumbers } from './word-numbers.ts';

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

const words = (list: string): string[] => list.split(/\s+/);

const UNITS =
  'mg|kg|g|[μµunp]g|[mdμµu]?[lL]|[mμµunp]?mol|[mμµunp]M|[kcmμµun]m|mmHg|[kM]?Hz|k?Da|IU|kcal|mins?|secs?|ms|h|hrs?|ppm|tb?sp|oz|lbs?|mph';
const UNIT = new RegExp(`^(?:${UNITS})[-−]?[123²³]?$`);
const COUNTED =
  'year|yr|month|week|wk|day|d|hour|minute|fold|item|point|time|percent|st|nd|rd|th|s|x|m|k|[bmt]n|[a-f]|(?<=\\d{3})[CF]|e[-+]?\\d+';
const QUANTITY = new RegExp(
  `^\\p{N}[^\\p{L}]*(?:(?:to|and)-[^\\p{L}]+)?(?:${UNITS}|${COUNTED})s?[23²³]?(?:-olds?)?$`,
  'u',
);
const SHORTENED_WORDS = words('e.g i.e vs al fig figs eq cf approx ca resp sp spp dr mr mrs ms prof');
const NEVER_CONTENT = words(
  'p-value p-values and or the of not with for from gmt utc monday tuesday wednesday thursday friday saturday sunday',
);
const WEAK_STOP_WORDS = words(`of right use value changes cause causes course help self first second third mean name
  need needs zero two three new near non best next whole`);
const STATISTIC_SYMBOL = /^(?:CIs?|[aA]?ORs?|a?HR|RR|SD|SEM?|IQR|[SW]?MD|[RI]2|AUC|df)$/;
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
  den el los las una para con por que del y en il di che della gli dos uma com em het een van zijn och att av og się ve
  ein eine einer auch sich zu im für wird werden sind bis auf dem  nach aus qui au aux sont ont se es sono più não ao os`);

// What a word list says of a word, besides its flags.
const LISTED_STOP = 1 << 16;
const ALWAYS_STOP = 1 << 17;

/** All the lists in one, since a look-up costs more than anything else that is done with a new word. */
function listedWords(language: Language): WordNumbers {
  const lists: [readonly string[], number][] = [
    [language.stopWords, LISTED_STOP],
    [HEADING_WORDS, HEADING_WORD],
    [NUMBERED, TAKES_NUMBER],
  ];
  if (language === ENGLISH) {
    lists.push(
      [NEVER_CONTENT, ALWAYS_STOP],
      [SHORTENED_WORDS, SHORTENED],
      [WEAK_STOP_WORDS, WEAK_STOP_WORD],
      [FOREIGN_WORDS, FOREIGN],
    );
  }
  const listed = new WordNumbers(lists.reduce((count, [list]) => count + list.length, 0));
  for (const [list, flag] of lists) for (const word of list) listed.set(word, listed.get(word) | flag);
  return listed;
}

function shapeFlags(spelling: string, folded: string): number {
  let flags = 0;
  if (spelling !== folded) {
    if (/^\p{Lu}/u.test(spelling)) flags |= CAPITALISED;
    if (/.\p{Lu}/u.test(spelling)) flags |= INNER_CAPITAL;
    if (flags & INNER_CAPITAL && /^\p{Lu}+$/u.test(spelling)) flags |= UPPER_CASE;
  }
  if (/^[a-z]{2,}$/.test(folded)) return flags;
  if (/^\p{L}$/u.test(folded)) flags |= LETTER;
  if (/\d/.test(folded)) flags |= HAS_DIGIT;
  if (/[-‐–]/.test(folded)) flags |= COMPOUND;
  if (folded.endsWith("'s")) flags |= POSSESSIVE;
  return flags;
}

/** Makes the function that judges each distinct spelling of a language, given as it is and folded. */
export function createWordJudge(language: Language): (spelling: string, folded: string) => WordTraits {
  const listed = listedWords(language);
  const ownScript = language.code === 'ru' ? /[а-я]/ : /[a-z]/;

  return (spelling, folded) => {
    const isOwnScript = ownScript.test(folded);
    if (QUANTITY.test(spelling) || !(isOwnScript || /\p{L}/u.test(folded))) {
      return { kind: NOISE, tag: NOUN, flags: /^\d{1,2}[a-c]?$/.test(spelling) ? INTEGER : 0 };
    }
    let flags = shapeFlags(spelling, folded) | listed.get(folded);
    const isTagged = language === ENGLISH && !(flags & (INNER_CAPITAL | HAS_DIGIT | POSSESSIVE));
    const { tag, canBeNoun } = isTagged ? tagsOf(folded) : { tag: NOUN, canBeNoun: true };
    if (canBeNoun) flags |= CAN_BE_NOUN;
    if (folded.endsWith('virus')) flags |= TAKES_NUMBER;
    if (STATISTIC_SYMBOL.test(spelling)) flags |= STATISTIC;
    // "Der" and "CF" are names, and "Ca" and "Al" elements.
    if (spelling !== folded) flags &= ~FOREIGN;
    if (flags & INNER_CAPITAL || spelling === 'Ca' || spelling === 'Al') flags &= ~SHORTENED;

    let kind = WORD;
    if (flags & (LETTER | SHORTENED | ALWAYS_STOP)) kind = STOP;
    else if (UNIT.test(spelling)) kind = NOISE;
    else if (flags & LISTED_STOP && flags & INNER_CAPITAL) flags |= CAPITAL_STOP_WORD;
    else if (flags & LISTED_STOP) kind = STOP;
    else if (!isOwnScript) flags |= FOREIGN;
    return { kind, tag, flags: flags & 0xffff };
  };
}

import { describe, expect, it } from 'vitest';
import { keyOf } from './keys.ts';
import { ENGLISH } from './languages.ts';
import { SENTENCE_END, SLASH } from './scanned-text.ts';
import { scan } from './scanner.ts';
import { Vocabulary } from './vocabulary.ts';
import { ATTACHED } from './word-form.ts';

/** The tokens that can be part of a keyword, with `_` between those that are next to each other in one. */
function contentOf(text, stopWords) {
  const { source, starts, ends, kinds, gaps, tokenCount } = scan({ text }, new Vocabulary(ENGLISH, stopWords));
  let shown = '';
  for (let token = 0; token < tokenCount; token++) {
    if (kinds[token] > ATTACHED) continue;
    shown += gaps[token] <= SLASH && kinds[token - 1] <= ATTACHED ? '_' : ' | ';
    shown += source.slice(starts[token], ends[token]);
  }
  return shown.slice(' | '.length);
}

describe('the scanner', () => {
  it.each([
    ['IL-6, p53 and TNF-α', 'IL-6 | p53 | TNF-α'],
    ['E. coli, S.aureus and the U.S. Army', 'E. coli | S.aureus | U.S | Army'],
    ['hepatitis B. The liver', 'hepatitis_B | liver'],
    ['CT, MS and ALL in all', 'CT | MS | ALL'],
    ['ALL OF THE CELLS WERE LOST', 'CELLS | LOST'],
    ['CD4+ T cells, Ca2+ and C++', 'CD4+_T_cells | Ca2+ | C++'],
    ['type 2 diabetes in 2 adults', 'type_2_diabetes | adults'],
    ['A vitamin A dose that I took', 'vitamin_A_dose'],
    ['a 61-year-old, 10mg, 3.5 mg/kg, 2-fold, 1990s, 5-HT and 16S', '5-HT | 16S'],
    ['risk (OR 1.5, 95% CI 1.1-2.0; P = .03; p-value<0.05; n=40) and HR', 'risk | HR'],
    ['code at https://example.org/a_b?x=1, www.example.com, ClinicalTrials.gov or doi:10.1000/xyz', 'code'],
    ['mail first.last@example.org. Reply', 'mail | Reply'],
    [
      'MATERIALS AND METHODS: Mice. Main outcome measures: Pain. RESULTS Gout. Conclusions. Rest',
      'Mice | Pain | Gout | Rest',
    ],
    ['COVID-19: lung results. Methods of dialysis', 'COVID-19 | lung_results | Methods | dialysis'],
    ['Heading\nBone\nloss\n\nfat\tmass', 'Heading | Bone_loss | fat | mass'],
    ['bone\r\nloss in PI3K/Akt - fat', 'bone_loss | PI3K_Akt | fat'],
    ['bone\rloss\r\rfat', 'bone_loss | fat'],
    ['liver.Cancer and fi\u00adbrosis', 'liver | Cancer | fi\u00adbrosis'],
    ['neurodegenera-\ntive pre-\nand post-op', 'neurodegenera-\ntive_pre | post-op'],
    ['the [guide](docs/set-up.md), ![plan](../plan.png), [Ru](PF6) by @someone', 'guide | plan | Ru | PF6'],
    ['THE COUNCIL APPROVED A PLANT', 'COUNCIL_APPROVED | PLANT'],
    ['$3.5bn, 180C, 2 tbsp oil, Fig. 2a, phase 2b and 18F on Monday', 'oil | phase_2b | 18F'],
    [`${'ACGT'.repeat(30)} gene`, 'gene'],
  ])('reads %j', (text, expected) => expect(contentOf(text)).toBe(expected));

  it("drops the user's stop words in any variant", () => {
    expect(contentOf('Patients with patient records', ['patient'])).toBe('records');
  });

  it('ends no sentence at a shortened word', () => {
    const { gaps, tokenCount } = scan({ text: 'Smith et al. Found it, e.g. Here. Yes' }, new Vocabulary(ENGLISH));
    expect(gaps.subarray(0, tokenCount).filter((gap) => gap === SENTENCE_END)).toHaveLength(2);
  });
});

it.each([
  ["Crohn's disease", 'crohn’s diseases', 'CROHN DISEASE', 'Crohns disease'],
  ['long-term care', 'Long term care', 'long‑term care'],
  ['Sjögren', 'Sjo\u0308gren'],
  ['ﬁbrosis', 'fibrosis', 'fi\u00adbrosis'],
  ['virus', 'viruses'],
  ['meta-analysis', 'meta-analyses'],
  ['mouse', 'mice'],
  ['phosphorylation', 'phos-\nphorylation'],
  ['SNP', 'SNPs'],
])('gives %s one key with its variants', (...variants) => {
  expect(new Set(variants.map((variant) => keyOf(variant, ENGLISH))).size).toBe(1);
});

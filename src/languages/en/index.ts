import { wordSet } from '../../base/collections.ts';
import type { LanguageDefinition } from '../definition.ts';
import { articleFor } from './article.ts';
import { datelineLength } from './dateline.ts';
import { PENN_TAGS } from './penn-tags.ts';
import { englishPhrases } from './phrases.ts';
import { refineEnglish } from './refine.ts';
import { LEADING_ABBREVIATIONS, tokenizeEnglish } from './tokenize.ts';

export const english: LanguageDefinition = {
  code: 'en',
  name: 'English',
  script: /\p{sc=Latin}+/gu,
  // Each address is written out, since that is how bundlers find the files to copy.
  files: {
    syntax: new URL('../../../public/models/en/syntax.bin', import.meta.url),
    rules: new URL('../../../public/models/en/default.rules', import.meta.url),
    trigram: new URL('../../../public/models/en/trigram.bin', import.meta.url),
    subtree: new URL('../../../public/models/en/subtree.bin', import.meta.url),
    mcdonald: new URL('../../../public/models/en/mcdonald.bin', import.meta.url),
    learned: new URL('../../../public/models/en/learned.bin', import.meta.url),
  },
  presets: { 'Table 5 as printed': new URL('../../../public/models/en/table5.rules', import.meta.url) },
  tokenize: tokenizeEnglish,
  preamble: datelineLength,
  refine: refineEnglish,
  phrases: englishPhrases,
  universalTags: PENN_TAGS,
  foreignCategories: [...wordSet('SQ SINV SBARQ FRAG NML NX NAC PRN PRT INTJ LST RRC UCP WHNP WHPP WHADJP WHADVP X')],
  stopWords: wordSet(`a about after again all also an and any are as at be because been before being between both but by
    can could did do does during each for from had has have he her here him his how i if in into is it its just may me might
    more most my no not now of on once only or other our out over own she should so some such than that the their them then
    there these they this those through to too under until up very was we were what when where which while who whom why will
    with would you your 's`),
  leadingAbbreviations: LEADING_ABBREVIATIONS,
  article: { forms: wordSet('a an'), before: articleFor },
};

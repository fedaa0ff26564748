import type { Sentence } from '../../syntax/sentence.ts';
import { joinAbsolutes, joinPeriods, labelAttributions, labelRelatives, returnSubjects } from './mend-clauses.ts';
import { freeDays, freeSubjects, gatherDescriptions, headNames, joinDescriptions } from './mend-nouns.ts';

export function refineEnglish(sentence: Sentence): void {
  freeDays(sentence);
  freeSubjects(sentence);
  headNames(sentence);
  gatherDescriptions(sentence);
  joinDescriptions(sentence);
  returnSubjects(sentence);
  labelAttributions(sentence);
  labelRelatives(sentence);
  joinAbsolutes(sentence);
  joinPeriods(sentence);
}

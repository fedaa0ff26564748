import { dependentsOf, type Sentence } from '../../syntax/sentence.ts';

/** Notes and chat, which are short or in lower case, do leave out subjects and verbs. */
const SHORTEST_EDITED = 7;
const FINITE = /^(?:VB[DPZ]|MD)$/;
const SUBJECT = /^[nc]subj(?::pass)?$/;
const NEEDS_SUBJECT = /^(?:root|ccomp|advcl|acl|parataxis)/;

/** Clauses with two subjects or objects, with a subject and no verb, or with a finite verb and no subject. */
export function countFaults({ text, tags, heads, relations }: Sentence): number {
  if (tags.length < SHORTEST_EDITED || !/^\W*\p{Lu}/u.test(text)) return 0;
  const isFinite = (word: number) => FINITE.test(tags[word].xpos);
  const hasFinite = tags.some((_, word) => isFinite(word));
  let faults = 0;
  dependentsOf(heads).forEach((dependents, head) => {
    let [subjects, objects, auxiliaries, others] = [0, 0, 0, 0];
    let isTensed = isFinite(head) && tags[head].upos === 'VERB';
    for (const word of dependents) {
      const relation = relations[word];
      if (SUBJECT.test(relation)) subjects++;
      else if (relation === 'obj') objects++;
      else if (relation === 'expl' || relation === 'nsubj:outer') others++;
      else if (relation === 'cop' || relation.startsWith('aux')) {
        auxiliaries++;
        isTensed ||= isFinite(word);
      }
    }
    const isVerbal = auxiliaries > 0 || tags[head].upos === 'VERB' || tags[head].upos === 'AUX';
    if (subjects > 1 || objects > 1) faults++;
    if (!isVerbal && (subjects > 0 || (heads[head] < 0 && hasFinite))) faults++;
    if (isTensed && subjects + others === 0 && NEEDS_SUBJECT.test(relations[head])) faults++;
  });
  return faults;
}

/** Letters whose names begin with a vowel sound. */
const VOWEL_LETTER = /^[AEFHILMNORSX]/;
const SILENT_H = /^(?:hour|honest|hono|heir)/;
const CONSONANT_SOUND = /^(?:eu|ewe|one\b|once|ouija|uk|uni(?![dmn])|unanim|u[bcfghlrstv][aeiouy])/;
/** Eight, eighty, eleven and eighteen, alone or as thousands or as the hundreds of a year. */
const VOWEL_NUMBER = /^(?:8|1[18](?:\d\d)?(?!\d))/;

/** An initialism is read letter by letter; a pronounceable one of four letters or more, such as NATO, as a word. */
const isSpelledOut = (word: string) =>
  /^[A-Z](?:$|[.&\d-])/.test(word) ||
  /^[A-Z]{2,3}s?$/.test(word) ||
  /^(?![A-Z]*[A-Z][AEIOUY][A-Z])[A-Z]{4,}$/.test(word) ||
  /^(?:[B-DF-HJ-NP-TV-Z]{3}[A-Z]*|U[KS][A-Z]*)$/.test(word);

/** "a" or "an", by the sound that the word begins with. */
export function articleFor(word: string): string {
  if (isSpelledOut(word)) return VOWEL_LETTER.test(word) ? 'an' : 'a';
  const lower = word
    .toLowerCase()
    .normalize('NFD')
    .replace(/^\p{Sc}/u, '');
  return VOWEL_NUMBER.test(lower) || SILENT_H.test(lower) || (/^[aeiou]/.test(lower) && !CONSONANT_SOUND.test(lower))
    ? 'an'
    : 'a';
}

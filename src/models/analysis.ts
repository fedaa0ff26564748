import { holds } from '../base/span.ts';
import type { Language } from '../languages/language.ts';
import { type Edits, labelNodes, NO_EDITS, type NodeLabel, promotableClauses } from '../rules/labels.ts';
import { Matcher } from '../rules/match.ts';
import type { RuleSet } from '../rules/rule.ts';
import { separatorClaims } from '../syntax/separators.ts';
import type { Node, Parse } from '../syntax/tree.ts';
import type { Word } from '../syntax/words.ts';
import { Joiner, type Layout } from '../text/joiner.ts';
import { markTokens } from '../text/marks.ts';
import { buildConstraints, type Constraints, type Reading } from './constraints.ts';

/** A parsed sentence with its labels and constraints: all that a model needs to score it. */
export interface Analysis {
  language: Language;
  parse: Parse;
  words: Word[];
  labels: NodeLabel[];
  edits: Edits;
  reading: Reading;
  /** The clauses that may stand in for the sentence. */
  promotable: Node[];
  constraints: Constraints;
  layout: Layout;
  joiner: Joiner;
}

export function labelParse(language: Language, parse: Parse, rules: RuleSet, edits: Edits, judge?: Reading['judge']) {
  const { tokens, tags } = parse;
  const words = tokens.map((token) => language.analyser.readWord(token.text));
  const wordCategory = (token: number) => language.definition.phrases.wordCategory(tags[token], tokens[token].text);
  const matcher = new Matcher(
    rules,
    parse,
    words.map(({ form }) => form),
    wordCategory,
    (node) => judge?.(node, parse, words),
  );
  return { words, matcher, labels: labelNodes(parse, matcher, edits) };
}

export function analyse(
  language: Language,
  parse: Parse,
  reading: Reading,
  rules = language.rules(),
  edits = NO_EDITS,
): Analysis {
  const { text, tokens, tags } = parse;
  const { spaced, definition } = language;
  const { words, matcher, labels } = labelParse(language, parse, rules, edits, reading.judge);
  const isWord = (token: number) =>
    words[token].form === "'" && tags[token].upos === 'PART' && words[token - 1]?.form.endsWith('s');
  const marks = markTokens(text, tokens, spaced, isWord);
  const { promotes } = reading;
  const promotable = promotes
    ? promotableClauses(parse, matcher, labels).filter((clause) => promotes(clause, parse, words))
    : [];
  const constraints = buildConstraints({ parse, marks, labels, edits, promotable }, reading);

  const isArticle = words.map(
    ({ form }, token) => tags[token].upos === 'DET' && (definition.article?.forms.has(form) ?? false),
  );
  // An article meets no word beyond the first that it cannot do without.
  const reach = (article: number) =>
    Math.min(
      ...constraints.rules
        .filter(({ when, keep }) => holds(when, article) && keep.start > article)
        .map(({ keep }) => keep.end - 1),
    );
  const articles = tokens.map(() => '');
  isArticle.forEach((is, article) => {
    const last = is ? Math.min(tokens.length - 1, reach(article)) : -1;
    for (let token = article + 2; token <= last; token++) {
      const sounded =
        /^\p{Sc}$/u.test(tokens[token].text) || marks.kinds[token] === 'open'
          ? (tokens[token + 1] ?? tokens[token])
          : tokens[token];
      articles[token] ||= definition.article?.before(sounded.text) ?? '';
    }
  });
  const layout = {
    text,
    tokens,
    spaced,
    ...marks,
    claims: separatorClaims(parse, marks.kinds),
    isArticle,
    articles,
    manual: constraints.manual,
  };
  return {
    language,
    parse,
    words,
    labels,
    edits,
    reading,
    promotable,
    constraints,
    layout,
    joiner: new Joiner(layout),
  };
}

import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { tagHighlighter, tags } from '@lezer/highlight';
import { ATTRIBUTES } from '../../../rules/rule.ts';
import type { LanguageInfo } from '../../engine/view.ts';

const language = StreamLanguage.define<{ place: 'rule' | 'tests' | 'list' }>({
  startState: () => ({ place: 'rule' }),
  languageData: { commentTokens: { line: '#' }, closeBrackets: { brackets: ['['] } },
  token(stream, state) {
    if (stream.sol()) state.place = 'rule';
    if (stream.eatSpace()) return null;
    if (state.place !== 'tests' && stream.match(/^#.*/)) return 'comment';
    if (state.place === 'list') return (stream.match(/^\S+/), 'string');
    if (state.place === 'tests') {
      if (stream.eat(']')) return ((state.place = 'rule'), 'operator');
      if (stream.match(/^\w+(?=!?=)/)) return 'propertyName';
      if (stream.match(/^(?:!?=|\|)/)) return 'operator';
      return stream.match(/^@[\w-]+/) ? 'variableName' : (stream.match(/^[^\s|\]]+/), 'string');
    }
    if (stream.match(/^@[\w-]+\s*=/)) return ((state.place = 'list'), 'variableName');
    if (stream.match(/^(?:(?:guard|promote)\b[^:]*|standalone|version\b.*)/i)) return 'keyword';
    if (stream.eat('[')) return ((state.place = 'tests'), 'operator');
    if (stream.match(/^"[^"]*"/)) return 'string';
    if (stream.match(/^(?:->|[→>:|])/)) return 'operator';
    const label = stream.match(/^[012]\b/) as RegExpMatchArray | null;
    if (label) return ['deleted', 'inserted', 'number'][Number(label[0])];
    if (!stream.match(/^[\w$*]+/)) stream.next();
    return 'typeName';
  },
});

const CLASSES = [
  'comment',
  'string',
  'operator',
  'propertyName',
  'variableName',
  'keyword',
  'typeName',
  'deleted',
  'inserted',
  'number',
] as const;
export const ruleSyntax = [
  language,
  syntaxHighlighting(tagHighlighter(CLASSES.map((name) => ({ tag: tags[name], class: `tok-${name}` })))),
];

const described = (entries: [string, string][]): Completion[] => entries.map(([label, detail]) => ({ label, detail }));
const LABELS = described([
  ['0', 'delete'],
  ['1', 'keep whenever the parent is kept'],
  ['2', 'leave it to the solver'],
]);

function valuesOf(attribute: string, info: LanguageInfo, file: string): string[] {
  if (/^(?:role|with|function)$/.test(attribute)) return ['head', ...info.relations];
  if (attribute === 'tag' || attribute === 'upos')
    return info.tags.map((tag) => (attribute === 'tag' ? tag.xpos : tag.upos));
  if (attribute === 'cut') return ['sound', 'doubtful', 'broken'];
  if (attribute === 'side') return ['before', 'after', 'next'];
  return attribute === 'shape'
    ? ['capital', 'lower', 'number']
    : (`${file}\n${info.defaultRules}`.match(/^@[\w-]+/gm) ?? []);
}

/** Completes categories, tests, their values and labels. */
export function completeRule(context: CompletionContext, info: LanguageInfo): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const before = line.text.slice(0, context.pos - line.from);
  if (/^\s*@|#|"[^"]*$/.test(before)) return null;
  const offer = (pattern: RegExp, options: Completion[]) => ({
    from: context.matchBefore(pattern)?.from ?? context.pos,
    options,
  });
  if (/\[[^\]]*$/.test(before)) {
    const attribute = /(\w+)!?=\S*$/.exec(before)?.[1];
    if (attribute)
      return offer(
        /[\w@:$-]*/,
        [...new Set(valuesOf(attribute, info, context.state.doc.toString()))].map((label) => ({ label })),
      );
    return offer(
      /\w*/,
      Object.entries(ATTRIBUTES).map(([label, detail]) => ({ label, detail, apply: `${label}=` })),
    );
  }
  if (/>.*:[\s012]*$/.test(before))
    return context.explicit || before.endsWith(': ') ? { from: context.pos, options: LABELS } : null;
  if (!context.explicit && !/\w$/.test(before)) return null;
  const keywords = /^\s*\w*$/.test(before)
    ? described([
        ['guard', 'a 1 that outranks other rules'],
        ['promote', 'a clause that may stand alone'],
        ['standalone', 'use no default rules'],
      ])
    : [];
  return offer(/\w*/, [...described(Object.entries(info.categories)), ...keywords]);
}

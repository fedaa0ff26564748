import { LineError } from '../base/errors.ts';
import { checkLimit, LIMITS } from '../base/limits.ts';
import type { Bracket, Node, Parse } from '../syntax/tree.ts';
import { type Entry, entryOf, linesOf } from './lines.ts';

export interface PennTree {
  words: string[];
  root: Bracket;
}

const ESCAPES = { '(': '-LRB-', ')': '-RRB-', '[': '-LSB-', ']': '-RSB-', '{': '-LCB-', '}': '-RCB-' };
const UNESCAPES = new Map(Object.entries(ESCAPES).map(([character, code]) => [code, character]));
const unescape = (word: string) =>
  word.replace(/-[LR][RSC]B-/gi, (code) => UNESCAPES.get(code.toUpperCase()) as string).replace(/\\([/*])/g, '$1');
const escape = (word: string) => word.replace(/[()]/g, (bracket) => ESCAPES[bracket as '(']).replace(/\s/g, '_');

interface Piece {
  text: string;
  line: number;
}

/** `NP-SBJ-1` is an NP with the function SBJ. Names such as `-LRB-` stay whole. */
function readLabel(label: string): Pick<Bracket, 'category' | 'functions'> {
  const [category, ...functions] = label.startsWith('-') ? [label] : label.split(/[-=]/);
  return { category: category || label, functions: functions.filter((name) => /^\D/.test(name)) };
}

function readTree(pieces: Piece[]): PennTree {
  const words: string[] = [];
  let at = 0;
  const peek = () => pieces[at]?.text;
  const leaf = (label: string): Bracket => {
    words.push(unescape(pieces[at++].text));
    return { category: label, start: words.length - 1, end: words.length, children: [] };
  };
  const readNode = (depth: number): Bracket | undefined => {
    checkLimit(depth, LIMITS.treeDepth, 'The tree', 'levels');
    const { line } = pieces[at++];
    const label = peek() === '(' || peek() === ')' || !peek() ? '' : pieces[at++].text;
    if (peek() !== '(' && peek() !== ')' && pieces[at + 1]?.text === ')') {
      const node = label === '-NONE-' ? void at++ : leaf(label);
      at++;
      return node;
    }
    const children: Bracket[] = [];
    while (peek() !== ')') {
      if (!peek()) throw new LineError(line, `the bracket "(${label}" is never closed.`);
      const child = peek() === '(' ? readNode(depth + 1) : leaf('X');
      if (child) children.push(child);
    }
    at++;
    if (children.length === 0) return undefined;
    const isWrapper = label === '' || label === 'ROOT' || (label === 'TOP' && depth === 1);
    if (isWrapper && children.length === 1) return children[0];
    return {
      ...readLabel(isWrapper && label !== 'TOP' ? 'S' : label),
      start: children[0].start,
      end: words.length,
      children,
    };
  };
  if (peek() !== '(') throw new LineError(pieces[0].line, `a tree starts with "(", not with "${peek().slice(0, 30)}".`);
  const root = readNode(1);
  if (at < pieces.length)
    throw new LineError(pieces[at].line, `"${peek().slice(0, 30)}" stands after the end of the tree.`);
  if (!root) throw new LineError(pieces[0].line, 'the tree has no words.');
  return { words, root };
}

/** Traces are left out, and an unlabelled, ROOT or TOP bracket around the whole tree is taken off. */
export function readPenn(text: string): Entry<PennTree>[] {
  const lines = linesOf(text);
  const groups: Piece[][] = [];
  let depth = 0;
  lines.forEach((content, index) => {
    if (depth <= 0 && /^\s*(?:#|%|\*x\*|<)/.test(content)) return;
    // A root at the margin starts a new tree, so one missing bracket does not swallow the rest of the file.
    if (/^\((?:ROOT\b|\s*\()/.test(content) || (content.startsWith('(') && !lines[index - 1]?.trim())) depth = 0;
    (content.match(/[()]|[^\s()]+/g) ?? []).forEach((piece, place) => {
      if (depth <= 0 && (piece === '(' || (place === 0 && piece !== ')') || groups.length === 0)) {
        groups.push([]);
        depth = 0;
      }
      groups[groups.length - 1].push({ text: piece, line: index + 1 });
      depth += piece === '(' ? 1 : piece === ')' ? -1 : 0;
    });
  });
  return groups.map((pieces) =>
    entryOf(pieces[0].line, pieces.map((piece) => piece.text).join(' '), () => readTree(pieces)),
  );
}

/** One tree on one line. `functions` adds function tags to a phrase, which other tools read past. */
export function writePenn({ nodes, tokens }: Parse, functions?: (node: Node) => string[]): string {
  const write = (node: Node): string => {
    const inside = node.children.length
      ? node.children.map((child) => write(nodes[child]))
      : [escape(tokens[node.start].text)];
    return `(${[escape(node.category), ...(functions?.(node) ?? [])].join('-')} ${inside.join(' ')})`;
  };
  return `(ROOT ${write(nodes[0])})`;
}

import * as v from 'valibot';
import { InputError } from '../base/errors.ts';
import { checkLimit, LIMITS } from '../base/limits.ts';
import { deflate, inflate } from '../base/platform.ts';
import { OBJECTIVES } from '../models/language-model.ts';
import { LABEL_READINGS, MODEL_NAMES } from '../models/model.ts';
import { SMOOTHINGS } from '../ngram/trigram.ts';
import { PROGRAM_SOLVERS, type SearchSettings, searchSettings } from '../solvers/search/options.ts';
import { UNITS } from '../text/length.ts';
import { restoreTree } from './stored-tree.ts';
import { readVersioned, writeVersioned } from './versioned.ts';

const VERSION = 1;

const whole = v.pipe(v.number(), v.integer());
const count = v.pipe(whole, v.minValue(0));
const choice = <const T extends readonly string[]>(choices: T) =>
  v.optional(v.picklist(choices), choices[0] as T[number]);
const text = v.optional(v.string(), '');

/** What the user set by hand, by offsets in the text, so that it outlives edits to the rest of the text. */
const marks = v.object({
  labels: v.array(v.object({ start: count, end: count, category: v.string(), label: v.picklist([0, 1, 2]) })),
  words: v.array(v.object({ start: count, end: count, keep: v.boolean() })),
});
export type Marks = v.InferOutput<typeof marks>;
export const NO_MARKS: Marks = { labels: [], words: [] };

const tree = v.object({
  text: v.string(),
  byHand: v.boolean(),
  words: v.array(v.strictTuple([count, count, v.string(), v.string(), whole, v.string()])),
  nodes: v.array(v.strictTuple([v.string(), count])),
});

const solving = v.object({
  solver: choice(PROGRAM_SOLVERS),
  form: choice(['tight', 'paper']),
  /** Left out, one for each hardware thread. */
  workers: v.optional(v.pipe(whole, v.minValue(1), v.maxValue(LIMITS.workers))),
  settings: v.optional(v.record(v.string(), v.union([v.number(), v.string(), v.boolean()])), {}),
});
export type Solving = Omit<v.InferOutput<typeof solving>, 'settings'> & { settings: Partial<SearchSettings> };

const document = v.object({
  name: text,
  text,
  per: choice(['sentence', 'text']),
  unit: choice(UNITS),
  limit: v.optional(count),
  keep: text,
  drop: text,
  lineChars: v.optional(v.number(), 42),
  maxLines: v.optional(v.number(), 2),
  charsPerSecond: v.optional(v.number(), 21),
  revisions: v.optional(v.array(v.object({ sentence: v.string(), marks, tree: v.optional(tree) })), []),
});

const schema = v.object({
  text,
  /** Which of the text's sentences is shown. */
  sentence: v.optional(count, 0),
  lang: choice(['auto', 'en', 'zh']),
  model: choice(MODEL_NAMES),
  /** The id of a model trained in this browser. */
  weights: v.optional(v.string()),
  labels: choice(LABEL_READINGS),
  objective: choice(OBJECTIVES),
  smoothing: choice(SMOOTHINGS),
  /** With neither bound, the model picks the length. A `preset` budget came with an example, and goes with it. */
  budget: v.optional(
    v.object({ unit: choice(UNITS), min: v.optional(count), max: v.optional(count), preset: v.optional(v.boolean()) }),
    {},
  ),
  marks: v.optional(marks, NO_MARKS),
  trees: v.optional(v.array(tree), []),
  parser: choice(['statistical', 'grammar']),
  treeIndex: v.optional(count, 0),
  /** The rule file of each language whose rules were edited. */
  rules: v.optional(v.record(v.string(), v.string()), {}),
  /** The user's own sentences to try rules on, one a line. */
  sentences: text,
  solving: v.optional(solving, {}),
  programSolving: v.optional(solving, {}),
  document: v.optional(document, {}),
});

export type Workspace = Omit<v.InferOutput<typeof schema>, 'solving' | 'programSolving'> & {
  solving: Solving;
  programSolving: Solving;
};
export type DocumentState = Workspace['document'];
export type Revision = DocumentState['revisions'][number];

export const EMPTY_WORKSPACE = v.parse(schema, {}) as Workspace;

export const writeWorkspace = (workspace: Workspace): string => writeVersioned('workspace', VERSION, workspace);

export function readWorkspace(source: string): Workspace {
  checkLimit(source.length, LIMITS.workspaceChars, 'The workspace', 'characters');
  const workspace = readVersioned(source, 'workspace', VERSION, schema) as Workspace;
  [...workspace.trees, ...workspace.document.revisions.flatMap((revision) => revision.tree ?? [])].forEach(restoreTree);
  for (const { settings } of [workspace.solving, workspace.programSolving]) searchSettings(settings);
  return workspace;
}

export const LINK_PREFIX = '#w=';

/** A link shares the workbench. The document stays out of it, since it may be long or private. */
export async function writeFragment(workspace: Workspace): Promise<string> {
  const bytes = await deflate(
    new TextEncoder().encode(writeWorkspace({ ...workspace, document: EMPTY_WORKSPACE.document })),
  );
  const fragment =
    LINK_PREFIX +
    btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
      .replaceAll('+', '-')
      .replaceAll('/', '_')
      .replaceAll('=', '');
  checkLimit(fragment.length, LIMITS.linkChars, 'The link', 'characters', 'Save the workspace as a file instead.');
  return fragment;
}

export async function readFragment(fragment: string): Promise<Workspace> {
  checkLimit(fragment.length, LIMITS.linkChars, 'The link', 'characters');
  let source: string;
  try {
    const binary = atob(fragment.slice(LINK_PREFIX.length).replaceAll('-', '+').replaceAll('_', '/'));
    source = new TextDecoder().decode(
      await inflate(
        Uint8Array.from(binary, (character) => character.charCodeAt(0)),
        LIMITS.workspaceChars,
      ),
    );
  } catch {
    throw new InputError(
      `The link is cut off or damaged: it cannot be unpacked from its ${fragment.length} characters. Ask for it again.`,
    );
  }
  return readWorkspace(source);
}

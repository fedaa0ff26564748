import { getOrCreate } from '../../base/collections.ts';
import { BOUND_OPTIONS } from '../../compress/budget.ts';
import {
  compressSpans,
  type DocumentCompression,
  type DocumentSentence,
  type Revisions,
  sentencesOf,
} from '../../compress/document.ts';
import { checkOptions } from '../../compress/options.ts';
import type { Status } from '../../compress/result.ts';
import { restoreTree } from '../../formats/stored-tree.ts';
import { isSubtitles } from '../../formats/subtitle-format.ts';
import type { DocumentState } from '../../formats/workspace.ts';
import { languageFor } from '../../languages/detect.ts';
import { loadModel } from '../../models/model.ts';
import type { CueReport } from '../../subtitles/fit.ts';
import type { Parse } from '../../syntax/tree.ts';
import { countChars, countWords, type Lengths } from '../../text/length.ts';
import { editsOf } from '../state/marks.ts';
import { modelOptionsOf, rulesInForce, type Setup } from './tools.ts';

const PAGE_SIZE = 150;
/** Parses are remembered between runs up to this many sentences, so that a click or a new limit is answered quickly. */
const MOST_REMEMBERED = 5_000;

export type DocumentView = { output: string; pages: number } & (
  | {
      kind: 'prose';
      status: Status;
      message?: string;
      before: Omit<Lengths, 'tokens'>;
      after: Lengths;
      count: number;
      failures: number;
      sentences: (DocumentSentence & { gap: string })[];
    }
  | { kind: 'subtitles'; counts: Record<CueReport['status'], number>; cues: CueReport[] }
);

const phrasesOf = (list: string) => list.split(/[,，、;\n]/).flatMap((phrase) => phrase.trim() || []);
const parses = new Map<string, Parse>();
let running: AbortController | undefined;

function proseView(source: string, result: DocumentCompression, page: number): DocumentView {
  const { status, message, text, lengths, sentences } = result;
  const pages = Math.max(1, Math.ceil(sentences.length / PAGE_SIZE));
  const first = Math.min(page, pages - 1) * PAGE_SIZE;
  return {
    kind: 'prose',
    output: text,
    pages,
    status,
    message,
    before: { words: countWords(source), chars: countChars(source.trim()) },
    after: lengths,
    count: sentences.length,
    failures: sentences.filter((sentence) => sentence.status === 'infeasible' || sentence.status === 'error').length,
    sentences: sentences.slice(first, first + PAGE_SIZE).map((sentence, index) => ({
      ...sentence,
      gap: source.slice(index ? sentences[first + index - 1].end : sentence.start, sentence.start),
    })),
  };
}

function subtitlesView(output: string, all: CueReport[], page: number): DocumentView {
  const counts = { unchanged: 0, rewrapped: 0, shortened: 0, infeasible: 0, error: 0 };
  for (const { status } of all) counts[status]++;
  // The cues that still need a person come first.
  const cues = [
    ...all.filter(({ message }) => message),
    ...all.filter(({ status, message }) => status !== 'unchanged' && !message),
  ];
  const pages = Math.max(1, Math.ceil(cues.length / PAGE_SIZE));
  const first = Math.min(page, pages - 1) * PAGE_SIZE;
  return { kind: 'subtitles', output, pages, counts, cues: cues.slice(first, first + PAGE_SIZE) };
}

let last: { key: number; viewOf: (page: number) => DocumentView } | undefined;

/** A new run ends the one before it, which then gives undefined. The same `key` again only turns the page. */
export async function shortenDocument(
  key: number,
  setup: Setup,
  document: DocumentState,
  page: number,
  onProgress: (done: number) => void,
) {
  if (last?.key === key) return last.viewOf(page);
  running?.abort();
  const { signal } = (running = new AbortController());
  const { text, per, unit, limit, lineChars, maxLines, charsPerSecond } = document;
  const language = await languageFor(
    isSubtitles(text) ? text.slice(0, 8_000).replace(/^.*-->.*$|<[^<>]*>|^WEBVTT.*/gm, '') : text,
    setup.lang,
  );
  const { rules, goodText } = rulesInForce(language, setup.rules);
  const options = {
    ...modelOptionsOf(setup, language),
    keep: phrasesOf(document.keep),
    drop: phrasesOf(document.drop),
    signal,
    onProgress,
  };
  try {
    if (isSubtitles(text)) {
      const { compressSubtitles } = await import('../../subtitles/fit.ts');
      const result = await compressSubtitles(text, {
        ...options,
        lang: language.definition,
        rules: goodText,
        lineChars,
        maxLines,
        charsPerSecond,
      });
      last = { key, viewOf: (own) => subtitlesView(result.text, result.cues, own) };
    } else {
      const budget = { [BOUND_OPTIONS[unit][1]]: limit };
      checkOptions(budget);
      if (parses.size >= MOST_REMEMBERED) parses.clear();
      const revised = new Map(document.revisions.map((revision) => [revision.sentence, revision]));
      const revisions: Revisions = (sentence) => {
        const revision = revised.get(sentence);
        const parseNow = () => language.parse(sentence);
        const parse = revision?.tree
          ? restoreTree(revision.tree)
          : parses.size < MOST_REMEMBERED
            ? getOrCreate(parses, language.definition.code + sentence, parseNow)
            : parseNow();
        return { parse, edits: revision && editsOf(revision.marks, { parse, offset: 0 }) };
      };
      const tools = { language, rules, model: await loadModel(language, options) };
      const result = await compressSpans(
        text,
        sentencesOf(text, tools),
        tools,
        { ...options, ...budget, per },
        revisions,
      );
      last = { key, viewOf: (own) => proseView(text, result, own) };
    }
    return last.viewOf(page);
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  }
}

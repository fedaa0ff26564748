import { sum } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { languageFor } from '../languages/detect.ts';
import type { Language } from '../languages/language.ts';
import type { Parse } from '../syntax/tree.ts';
import { compressSpans, type DocumentCompression, type DocumentOptions, orRefused, sentencesOf } from './document.ts';
import { checkOptions, type CompressOptions } from './options.ts';
import { type Compression, refused } from './result.ts';
import { compressJob, jobFor, loadTools, type Tools } from './sentence.ts';

/** Wrong options are the caller's fault, and throw. A text in a language without a pack is the input's, and is told in the result. */
async function toolsFor(text: string, options: CompressOptions): Promise<Tools | string> {
  if (typeof text !== 'string') throw new InputError('The text must be a string.');
  checkOptions(options);
  options.signal?.throwIfAborted();
  let language: Language;
  try {
    language = await languageFor(text, options.lang);
  } catch (error) {
    if (error instanceof InputError && (options.lang ?? 'auto') === 'auto') return error.message;
    throw error;
  }
  const tools = await loadTools(language, options);
  options.signal?.throwIfAborted();
  return tools;
}

export const compressParse = (
  tools: Tools,
  text: string,
  parse: () => Parse,
  options: CompressOptions,
): Promise<Compression> => orRefused(text, tools, () => compressJob(jobFor(tools, parse(), options), options));

/** Like `compress`, but the text is taken for one sentence whatever stops it holds. */
export async function compressSentence(text: string, options: CompressOptions = {}): Promise<Compression> {
  const tools = await toolsFor(text, options);
  return typeof tools === 'string'
    ? refused(text, tools)
    : compressParse(tools, text, () => tools.language.parse(text), options);
}

/** One result for a whole document. */
export function flatten({ status, text, lengths, sentences, message }: DocumentCompression): Compression {
  const objective = status === 'error' ? null : sum(sentences.map((sentence) => sentence.objective ?? 0));
  return {
    status,
    objective,
    text: text.trim(),
    tokens: sentences.flatMap(({ tokens }) => tokens),
    lengths,
    ...(message && { message }),
  } as Compression;
}

/** Shortens a text by deleting words. The budget holds for the whole result, and is shared out if there are several sentences. */
export async function compress(text: string, options: CompressOptions = {}): Promise<Compression> {
  const tools = await toolsFor(text, options);
  if (typeof tools === 'string') return refused(text, tools);
  return orRefused(text, tools, async () => {
    const spans = sentencesOf(text, tools);
    if (spans.length > 1) return flatten(await compressSpans(text, spans, tools, { ...options, per: 'text' }));
    return compressJob(jobFor(tools, tools.language.parse(text), options), options);
  });
}

/** Shortens prose, and keeps its paragraphs and spacing. A sentence that is refused passes through unchanged. */
export async function compressDocument(text: string, options: DocumentOptions = {}): Promise<DocumentCompression> {
  if (options.per !== undefined && options.per !== 'sentence' && options.per !== 'text')
    throw new InputError('per is "sentence" or "text".');
  const tools = await toolsFor(text, options);
  if (typeof tools !== 'string') return compressSpans(text, sentencesOf(text, tools), tools, options);
  const whole = refused(text, tools);
  return {
    status: 'error',
    text,
    lengths: whole.lengths,
    sentences: [{ ...whole, start: 0, end: text.length }],
    message: tools,
  };
}

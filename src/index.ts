import type { SubtitleCompression, SubtitleOptions } from './subtitles/fit.ts';

export { InputError } from './base/errors.ts';
export { LIMITS } from './base/limits.ts';
export type { DocumentCompression, DocumentOptions, DocumentSentence } from './compress/document.ts';
export type { CompressOptions } from './compress/options.ts';
export { type LabelledParse, parse, type ParseOptions } from './compress/parse.ts';
export type { Compression, KeptToken } from './compress/result.ts';
export { compress, compressDocument, compressSentence } from './compress/text.ts';
export { definePack } from './languages/pack.ts';
export type { CueReport, SubtitleCompression, SubtitleOptions } from './subtitles/fit.ts';
export type { Lengths } from './text/length.ts';

/** Shortens or rewraps the cues of an SRT or WebVTT file that break a limit. Everything else in the file stays as it is. */
export async function compressSubtitles(source: string, options?: SubtitleOptions): Promise<SubtitleCompression> {
  return (await import('./subtitles/fit.ts')).compressSubtitles(source, options);
}

import { decodeHTML } from 'entities/decode';
import { parseText } from 'media-captions';
import { InputError } from '../base/errors.ts';
import { checkLimit, LIMITS } from '../base/limits.ts';
import type { Span } from '../base/span.ts';

/** A cue, with the place of its text in the file so that nothing else need be rewritten. */
export interface Cue extends Span {
  /** Its place among the cues, and the line of its timing, both from 1. */
  number: number;
  line: number;
  /** In seconds; undefined if the timing cannot be read. */
  time?: Span;
  lines: string[];
}

/** Finds the cues of an SRT or WebVTT file. */
export async function readCues(source: string): Promise<Cue[]> {
  checkLimit(source.length, LIMITS.documentChars, 'The subtitle file', 'characters');
  const lines = [...source.matchAll(/([^\r\n]*)(?:\r\n|\r|\n|$)/g)].map((match) => ({
    text: match[1],
    start: match.index,
  }));
  const isTiming = (index: number) =>
    /^\ufeff?\s*[\d:.,\w]+\s*-{1,2} ?>/.test(lines[index]?.text ?? '') && /\d:\d/.test(lines[index].text);
  const cues: Cue[] = [];
  let inNote = false;
  lines.forEach(({ text }, index) => {
    if (!text.trim()) inNote = false;
    else if (/^(?:NOTE|STYLE|REGION)\b/.test(text) && !lines[index - 1]?.text.trim()) inNote = true;
    if (inNote || !isTiming(index)) return;
    let end = index + 1;
    // Where the blank line between cues is missing, the next cue's number is no part of this one's text.
    while (lines[end]?.text.trim() && !isTiming(end) && !(/^\s*\d+\s*$/.test(lines[end].text) && isTiming(end + 1)))
      end++;
    const own = lines.slice(index + 1, end);
    const start = own[0]?.start ?? lines[index].start + text.length;
    const last = own.at(-1);
    cues.push({
      number: cues.length + 1,
      line: index + 1,
      start,
      end: last ? last.start + last.text.length : start,
      lines: own.map((line) => line.text),
    });
  });
  if (cues.length === 0)
    throw new InputError('There is no cue in this file: no line has the form "00:00:01,000 --> 00:00:03,000".');
  // The library reads the timings. Each is given its cue's number, since the library does not say where in the file it was.
  const timings = cues
    .map(({ number, line }) => `${number}\n${lines[line - 1].text.trim().replace(/\s*-{1,2} ?>\s*/, ' --> ')}\n-\n`)
    .join('\n');
  for (const { id, startTime, endTime } of (await parseText(timings, { type: 'srt', errors: false })).cues) {
    cues[Number(id) - 1].time = { start: startTime, end: endTime };
  }
  return cues;
}

/** One character of a cue as it is seen and as it is written, or a styling tag, which is not seen. */
export interface Glyph {
  seen: string;
  written: string;
}

const MARKUP = /<\/?[a-z\d][^<>]{0,300}>|\{\\[^{}]{0,300}\}|&#?\w{1,10};|[^]/gi;

export function glyphsOf(line: string): Glyph[] {
  return (line.match(MARKUP) ?? []).map((written) => {
    const isEntity = written.length > 1 && written[0] === '&';
    return { written, seen: isEntity ? decodeHTML(written) : written.length > 1 ? '' : written };
  });
}

export const seenText = (glyphs: Glyph[]): string => glyphs.map(({ seen }) => seen).join('');

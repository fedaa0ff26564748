import { type Glyph, seenText } from '../formats/subtitles.ts';
import { countChars } from '../text/length.ts';

export const widthOf = (glyphs: Glyph[]): number => countChars(seenText(glyphs).trim());

const WIDE = /[\u3000-\u9fff\uff00-\uffef]/;

/** The pieces between the places where a line may break: after a space, or between Chinese characters but not before a mark. */
function piecesOf(glyphs: Glyph[]): Glyph[][] {
  const pieces: Glyph[][] = [[]];
  let last = '';
  for (const glyph of glyphs) {
    const { seen } = glyph;
    const afterSpace =
      last === ' ' && !glyph.written.startsWith('</') && !/^\s*[-–—>]+\s*$/.test(seenText(pieces[pieces.length - 1]));
    if (afterSpace || (WIDE.test(last) && !/[“（《]/.test(last) && /^[\p{L}\p{N}“（《]/u.test(seen))) {
      pieces.push([]);
      last = '';
    }
    pieces[pieces.length - 1].push(glyph);
    last = seen || last;
  }
  return pieces;
}

function fill(pieces: Glyph[][], width: number): Glyph[][] {
  const lines: Glyph[][] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last && widthOf([...last, ...piece]) <= width) last.push(...piece);
    else lines.push([...piece]);
  }
  return lines;
}

/** How much more uneven two lines may be, in characters, so that they part after punctuation. */
const PUNCTUATION_WORTH = 10;

/** The fewest lines within `width`, as even as they can be. A word that is wider gets a line to itself. */
export function wrap(glyphs: Glyph[], width: number): Glyph[][] {
  const pieces = piecesOf(glyphs);
  const lines = fill(pieces, width);
  if (lines.length !== 2) return lines;
  const costOf = ([first, second]: Glyph[][]) => {
    const widest = Math.max(widthOf(first), widthOf(second));
    return widest > width
      ? Infinity
      : widest - (/[,.;:?!，。；：？！]\s*$/.test(seenText(first)) ? PUNCTUATION_WORTH : 0);
  };
  const splits = pieces.slice(1).map((_, index) => [pieces.slice(0, index + 1).flat(), pieces.slice(index + 1).flat()]);
  return splits.reduce((best, split) => (costOf(split) < costOf(best) ? split : best), lines);
}

export function writeLine(glyphs: Glyph[]): string {
  const lastSeen = glyphs.findLastIndex(({ seen }) => seen.trim());
  const line = glyphs.map(({ seen, written }, index) => (index > lastSeen && seen ? '' : written)).join('');
  // A style whose words have all gone goes too.
  return line.replace(/<(\w+)[^<>]*><\/\1>/g, '');
}

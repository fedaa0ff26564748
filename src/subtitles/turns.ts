import type { Span } from '../base/span.ts';
import { type Cue, type Glyph, glyphsOf, seenText } from '../formats/subtitles.ts';

/** What one speaker says in one cue. Its span is that of `speech` in the transcript. */
export interface Turn extends Span {
  /** The dash or the speaker's name, which always stays. */
  prefix: Glyph[];
  speech: Glyph[];
}

const PREFIX = /^\s*(?:[-–—]\s*|>>\s*)?(?:\p{Lu}[\p{Lu}\d .']{1,20}:\s+)?/u;
const SPACE: Glyph = { seen: ' ', written: ' ' };
/** A sentence is not taken to go on across a silence longer than this, in seconds. */
const LONGEST_PAUSE = 3;

const joinsWithSpace = (before: string, after: string) =>
  !(/[\u3000-\u9fff\uff00-\uffef]$/.test(before) && /^[\u3000-\u9fff\uff00-\uffef]/.test(after));

function trimmed(glyphs: Glyph[]): Glyph[] {
  const isText = ({ seen }: Glyph) => seen.trim() !== '';
  const [first, last] = [glyphs.findIndex(isText), glyphs.findLastIndex(isText)];
  return glyphs.filter(
    ({ seen }, index) =>
      seen === '' || (index >= first && index <= last && (seen.trim() || glyphs[index - 1].seen !== ' ')),
  );
}

function turnsOf({ lines }: Cue): (Turn & { isNewSpeaker: boolean })[] {
  const turns: ReturnType<typeof turnsOf> = [];
  for (const line of lines) {
    const glyphs = trimmed(glyphsOf(line));
    const prefixLength = (PREFIX.exec(seenText(glyphs)) as RegExpExecArray)[0].length;
    const isNewSpeaker = prefixLength > 0 || /^\s*<v[ .]/.test(line);
    const last = turns.at(-1);
    if (last && !isNewSpeaker)
      last.speech.push(...(joinsWithSpace(seenText(last.speech), seenText(glyphs)) ? [SPACE] : []), ...glyphs);
    else {
      let split = 0;
      for (let seen = 0; seen < prefixLength;) seen += glyphs[split++].seen.length;
      turns.push({ prefix: glyphs.slice(0, split), speech: glyphs.slice(split), start: 0, end: 0, isNewSpeaker });
    }
  }
  return turns;
}

/** All the speech as one text, in which a sentence runs on across cues, and each cue's turns in it. */
export function transcribe(cues: Cue[]): { transcript: string; turns: Turn[][] } {
  let [transcript, previous] = ['', ''];
  const turns = cues.map((cue, index) => {
    const pause = (cue.time?.start ?? Infinity) - (cues[index - 1]?.time?.end ?? -Infinity);
    return turnsOf(cue).map(({ isNewSpeaker, ...turn }, place) => {
      const speech = seenText(turn.speech);
      const isApart =
        isNewSpeaker || (place === 0 && pause > LONGEST_PAUSE) || /^[[(♪]/.test(speech) || /[\])♪]$/.test(previous);
      transcript += isApart ? '\n\n' : joinsWithSpace(previous, speech) ? ' ' : '';
      previous = speech;
      return { ...turn, start: transcript.length, end: (transcript += speech).length };
    });
  });
  return { transcript, turns };
}

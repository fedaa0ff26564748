// Token shapes that every language shares. Each repeat that can fail late is bounded, so matching stays linear.
const source = String.raw;

export const LETTER = source`[\p{L}\p{M}\u00ad]`;
export const ALPHANUMERIC = source`[\p{L}\p{M}\p{N}_\u00ad]`;

const URL_BODY = source`[^\s<>"“”\u3000-\u9fff\uff00-\uffef]*[^\s<>"“”'’.,;:!?)\]\u3000-\u9fff\uff00-\uffef]`;
export const URL_PATTERN = source`(?:(?:https?|ftp)://|mailto:|www\.)${URL_BODY}`;
export const EMAIL = source`[a-z\d][\w.+\-]{0,63}@[\w\-]{1,63}(?:\.[\w\-]{1,63})*`;
export const EMOJI = source`\p{RI}{2}|[\d#*]\ufe0f?\u20e3|\p{Extended_Pictographic}(?:[\ufe0f\p{Emoji_Modifier}\u{e0020}-\u{e007f}]|\u200d\p{Extended_Pictographic})*`;
export const NUMBER = source`\d+(?:[.,:]\d+)*`;
export const ANY_CHARACTER = source`[^\s\u200b\u2060]\p{M}*`;

/** A tokeniser's pattern for any language that puts spaces between its words. */
export const PLAIN_TOKEN = new RegExp(
  [URL_PATTERN, EMAIL, EMOJI, source`${NUMBER}(?!${LETTER})`, `${ALPHANUMERIC}+`, source`\.{2,}`, ANY_CHARACTER].join(
    '|',
  ),
  'giu',
);

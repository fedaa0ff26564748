/** Whether a text is SRT or WebVTT, by its opening. */
export const isSubtitles = (text: string): boolean =>
  /^\ufeff?WEBVTT|^[ \t]*\d+:\d\d(?::\d\d)?[.,]\d+\s*-->/m.test(text.slice(0, 5_000));

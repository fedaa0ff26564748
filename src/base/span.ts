/** Positions `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

export const spanOf = ({ start, end }: Span): Span => ({ start, end });
export const single = (position: number): Span => ({ start: position, end: position + 1 });
export const holds = (span: Span, position: number): boolean => span.start <= position && position < span.end;
export const covers = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;
export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
export const hull = (a: Span, b: Span): Span => ({ start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) });

export function someIn(span: Span, test: (position: number) => boolean | number): boolean {
  for (let position = span.start; position < span.end; position++) if (test(position)) return true;
  return false;
}

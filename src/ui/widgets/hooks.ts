import { type DragEvent, useEffect, useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import { attempt } from '../state/notices.ts';

/** The size of the element that is given the ref. It keeps its last size while it is hidden. */
export function useSize<T extends Element>(): [
  ref: (element: T | null) => void,
  size: { width: number; height: number },
] {
  const [element, setElement] = useState<T | null>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useEffect(() => {
    if (!element) return undefined;
    const observer = new ResizeObserver(
      ([{ contentRect }]) =>
        contentRect.width > 0 &&
        setSize({ width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return [setElement, size];
}

/**
 * The answer to the latest question, which must be memoised, asked once it has stood for `delay` ms. The last answer stays
 * until the next comes.
 */
export function useAnswer<T>(
  question: (() => Promise<T>) | undefined,
  delay = 0,
): { value?: T; error?: string; isPending: boolean } {
  const [answer, setAnswer] = useState<{ value?: T; error?: string; to?: unknown }>({});
  useEffect(() => {
    if (!question) return undefined;
    let isCurrent = true;
    const timer = setTimeout(
      () =>
        question().then(
          (value) => isCurrent && setAnswer({ value, to: question }),
          (error: unknown) => isCurrent && setAnswer({ error: messageOf(error), to: question }),
        ),
      delay,
    );
    return () => ((isCurrent = false), clearTimeout(timer));
  }, [question, delay]);
  return question ? { ...answer, isPending: answer.to !== question } : { isPending: false };
}

/** Props that make an element take dropped files. */
export const dropsFiles = (onFiles: (files: File[]) => unknown) => ({
  onDragOver: (event: DragEvent) => event.dataTransfer.types.includes('Files') && event.preventDefault(),
  onDrop(event: DragEvent) {
    const files = [...event.dataTransfer.files];
    if (files.length === 0) return;
    event.preventDefault();
    void attempt(() => onFiles(files));
  },
});

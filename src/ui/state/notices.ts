import { create } from 'zustand';
import { messageOf } from '../../base/errors.ts';

export interface Notice {
  text: string;
  /** An error stays until it is dismissed. */
  isError: boolean;
}

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

const SHOWN_MS = 4000;

export function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));
}

export function notify(text: string, isError = false): void {
  const notice = { text, isError };
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.text !== text).slice(-2), notice],
  }));
  if (!isError) setTimeout(() => dismiss(notice), SHOWN_MS);
}

/** Runs something that the user asked for, and tells them if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify(messageOf(error), true);
  }
}

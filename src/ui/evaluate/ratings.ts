import { get, update } from 'idb-keyval';
import { create } from 'zustand';
import { messageOf } from '../../base/errors.ts';
import { mergeRatings, type Rating } from '../../evaluate/ratings.ts';
import { readRatings, writeRatings } from '../../formats/ratings-file.ts';
import { notify } from '../state/notices.ts';

export const REFERENCE = 'reference';
const KEY = 'secateur:ratings';

export const useRatings = create<{ ratings: Rating[] }>(() => ({ ratings: [] }));

const show = (more: Rating[]) => useRatings.setState(({ ratings }) => ({ ratings: mergeRatings(ratings, more) }));

/** They are merged with what is stored in one transaction, so two tabs never lose each other's. */
export async function addRatings(added: Rating[]): Promise<void> {
  show(added);
  try {
    await update<string>(KEY, (stored) =>
      writeRatings(mergeRatings(stored ? readRatings(stored) : [], useRatings.getState().ratings)),
    );
  } catch (error) {
    notify(`The ratings could not be stored, and will not survive a reload. Export them. ${messageOf(error)}`, true);
  }
}

get<string>(KEY)
  .catch(() => undefined)
  .then((stored) => stored && show(readRatings(stored)))
  .catch((error) =>
    notify(`Your stored ratings could not be opened, and are left as they are. ${messageOf(error)}`, true),
  );

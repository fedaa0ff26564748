import * as v from 'valibot';
import type { Rating } from '../evaluate/ratings.ts';
import { readVersioned, writeVersioned } from './versioned.ts';

const VERSION = 1;
const grade = v.picklist([1, 2, 3, 4, 5]);
const schema = v.object({
  ratings: v.array(
    v.object({
      rater: v.string(),
      system: v.string(),
      sentence: v.string(),
      output: v.string(),
      at: v.number(),
      importance: grade,
      grammaticality: grade,
    }),
  ),
});

export const writeRatings = (ratings: Rating[]): string => writeVersioned('ratings', VERSION, { ratings });
export const readRatings = (text: string): Rating[] => readVersioned(text, 'ratings', VERSION, schema).ratings;

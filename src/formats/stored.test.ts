import { describe, expect, test } from 'vitest';
import { InputError } from '../base/errors.ts';
import { mergeRatings, summarizeRatings } from '../evaluate/ratings.ts';
import { loadLanguage } from '../languages/registry.ts';
import { forSeeds, mutated } from '../testing/random.ts';
import { encodeModel, readModel, writeModel } from './model-file.ts';
import { readRatings, writeRatings } from './ratings-file.ts';
import { storeTree } from './stored-tree.ts';
import { EMPTY_WORKSPACE, readFragment, readWorkspace, writeFragment, writeWorkspace } from './workspace.ts';

const text = 'The old dog 😀 sleeps.';
const workspace = {
  ...EMPTY_WORKSPACE,
  text,
  budget: { unit: 'chars', max: 42 },
  marks: { labels: [{ start: 4, end: 7, category: 'ADJP', label: 0 }], words: [{ start: 8, end: 11, keep: true }] },
  trees: [storeTree((await loadLanguage('en')).parse(text), true)],
  rules: { en: 'VP > PP : 0' },
};

async function outcomeOf(read) {
  try {
    await read();
    return 'read';
  } catch (error) {
    return error instanceof InputError ? 'refused' : error;
  }
}

describe('a workspace', () => {
  test('comes back whole from a file and from a link, which leaves the document out', async () => {
    const withDocument = { ...workspace, document: { ...workspace.document, text: 'private' } };
    expect(readWorkspace(writeWorkspace(withDocument))).toEqual(withDocument);
    expect(await readFragment(await writeFragment(withDocument))).toEqual(workspace);
  });

  test('names a newer version, a damaged field and a cut-off link', async () => {
    expect(() => readWorkspace(writeWorkspace(workspace).replace('"version":1', '"version":2'))).toThrow(
      /newer Secateur \(format 2/,
    );
    expect(() => readWorkspace(writeWorkspace(workspace).replace('"label":0', '"label":7'))).toThrow(
      /marks\.labels\.0\.label/,
    );
    await expect(readFragment((await writeFragment(workspace)).slice(0, -9))).rejects.toThrow(/cut off/);
  });

  test('is read or refused, however it is mangled', () =>
    forSeeds(600, async (random) => {
      const source = writeWorkspace(workspace).replace(/\d+/g, (number) =>
        random() < 0.03 ? mutated(random, number, ['0', '3']) : number,
      );
      expect(
        await outcomeOf(() => readWorkspace(random() < 0.5 ? source : mutated(random, source, ['null', '[]', '"']))),
      ).toMatch(/^read$|^refused$/);
    }));
});

test('a model file keeps its arrays, and names what is wrong with another', async () => {
  const model = { name: 'x', bytes: Int8Array.of(1, -2, 3), nested: [{ numbers: Float64Array.of(0.1, 2) }] };
  const bytes = await writeModel('subtree', model);
  expect(await readModel('subtree', bytes)).toEqual(model);
  await expect(readModel('trigram', bytes)).rejects.toThrow(/holds a subtree model/);
  await expect(readModel('subtree', bytes.slice(0, -12))).rejects.toThrow(/cut off/);
  await expect(readModel('subtree', encodeModel('subtree', model).slice(0, -8))).rejects.toThrow(/cut off/);
  await expect(readModel('subtree', new TextEncoder().encode('<!doctype html>'))).rejects.toThrow(
    /not a Secateur model/,
  );
});

test('ratings merge between raters, each counting once', () => {
  const rating = (rater, importance, at) => ({
    rater,
    system: 'learned',
    sentence: 's',
    output: 'o',
    importance,
    grammaticality: 5,
    at,
  });
  const theirs = readRatings(writeRatings([rating('b', 2, 1), rating('a', 1, 1)]));
  expect(summarizeRatings(mergeRatings([rating('a', 4, 2)], theirs, theirs))).toEqual([
    {
      system: 'learned',
      count: 2,
      raters: 2,
      importance: { mean: 3, deviation: Math.SQRT2 },
      grammaticality: { mean: 5, deviation: 0 },
    },
  ]);
});

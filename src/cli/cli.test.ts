import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { range } from '../base/collections.ts';
import { CONLLU, PENN, SRT } from '../testing/sentences.ts';

// These run the built command, so `npm run build:lib` comes first.
const BIN = resolve('lib/cli/main.js');
const folder = mkdtempSync(join(tmpdir(), 'secateur-'));
afterAll(() => rmSync(folder, { recursive: true }));

const run = (command, input = '') =>
  spawnSync(process.execPath, [BIN, ...command.split(' ')], { input, cwd: folder, encoding: 'utf8', maxBuffer: 1e8 });
const file = (name, content) => (writeFileSync(join(folder, name), content), name);
const objects = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const DOG = 'The old dog slept in the garden.';

describe('compress', () => {
  test('gives a line for each line, passes a bad one through, and exits 1', () => {
    const long = 'word '.repeat(300).trim();
    const { stdout, stderr, status } = run('compress --lines --max-words 3', `\ufeff${DOG}\r\n\r\n${long}\r\n${DOG}`);
    expect(stdout).toBe(`The dog slept.\n\n${long}\nThe dog slept.\n`);
    expect([stderr, status]).toEqual([expect.stringMatching(/Line 3: .*limit is 250/), 1]);
  });

  test('keeps paragraphs, and can share one limit', () => {
    expect(run('compress --max-words 3', `${DOG} ${DOG}\n\n${DOG}\n`)).toMatchObject({
      stdout: 'The dog slept. The dog slept.\n\nThe dog slept.\n',
      status: 0,
    });
    expect(run('compress --whole --max-words 10', `${DOG}\n\n${DOG}`).stdout.split(/\s+/).filter(Boolean)).toHaveLength(
      10,
    );
  });

  test('takes options from each JSON line', () => {
    const lines = [
      { id: 7, text: DOG, maxWords: 4, keep: ['old'] },
      { text: DOG, maxWords: 1 },
      { text: DOG, rate: 9 },
      {},
    ].map((line) => JSON.stringify(line));
    const results = objects(run('compress --from jsonl --json', lines.join('\n')));
    expect(results.map(({ status }) => status)).toEqual(['optimal', 'infeasible', 'error', 'error']);
    expect(results[0]).toMatchObject({ id: 7, text: 'The old dog slept.', objective: expect.any(Number) });
    expect(results[0].tokens[4]).toEqual({ text: 'in', start: 18, end: 20, kept: false });
  });

  test('reads trees, subtitles, rules and other encodings', () => {
    expect(run('compress --from penn --max-words 4', PENN).stdout).toBe('The dog was seen.\n');
    expect(run('compress --from conllu --max-words 4', CONLLU).stdout).toBe("A hearing isn't scheduled.\n");
    expect(run(`compress ${file('a.srt', SRT)}`).stdout).toContain('too long for the\nscreen');
    expect(run(`compress --max-words 9 --rules ${file('my.rules', 'VP > PP : 0')}`, DOG).stdout).toBe(
      'The old dog slept.\n',
    );
    const latin = Buffer.from('The old café closed.', 'latin1');
    expect(run('compress', latin)).toMatchObject({ status: 1, stderr: expect.stringMatching(/not UTF-8/) });
    expect(run('compress --max-words 3 --encoding latin1', latin).stdout).toBe('The café closed.\n');
  });

  test('gives the same output, in order, on two threads as on one', () => {
    const name = file(
      'many.txt',
      range(6000)
        .map((index) => `The ${index + 2} big dogs slept in the garden all day.`)
        .join('\n'),
    );
    const [one, two] = [1, 2].map(
      (workers) => run(`compress ${name} --lines --max-words 5 --workers ${workers}`).stdout,
    );
    expect(two).toBe(one);
    expect(two.match(/\d+/g).map(Number)).toEqual(range(6000).map((index) => index + 2));
  });

  test('answers a pipe line by line, and ends quietly when its reader leaves', async () => {
    const child = spawn(process.execPath, [BIN, 'compress', '--lines', '--max-words', '3']);
    let messages = '';
    child.stderr.on('data', (data) => (messages += data));
    child.stdin.write(`${DOG}\n`);
    expect(String((await once(child.stdout, 'data'))[0])).toBe('The dog slept.\n');
    child.stdout.destroy();
    child.stdin.write(`${DOG}\n`);
    expect([(await once(child, 'close'))[0], messages]).toEqual([0, '']);
  });

  test.each([
    ['compress --min-words 9 --max-words 3', /above the maximum/],
    ['compress --model best', /Allowed choices/],
    ['compress missing.txt', /does not exist/],
    [`compress --rules ${file('bad.rules', '\nVP -> V : 1 1')}`, /bad.rules: Line 2/],
    ['prune', /unknown command/],
  ])('exits 2 for "%s"', (command, message) => {
    expect(run(command, DOG)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

test('parse prints a block for each line, a picture, or every tree of the grammar', () => {
  expect(run('parse --lines --to conllu', `${DOG}\n他来了。`).stdout.match(/# text = .*/g)).toHaveLength(2);
  expect(run('parse --to svg', DOG).stdout).toMatch(/^<svg.*garden/s);
  expect(
    run('parse --parser grammar --all --to penn', 'The man saw the dog with the telescope.').stdout.trim().split('\n'),
  ).toHaveLength(4);
});

test('a sentence’s exported program has its optimum, on worker threads too', () => {
  const budget = '--model hybrid --min-words 4 --max-words 6';
  const [{ objective }] = objects(run(`compress --json ${budget}`, DOG));
  const program = run(`compress --to lp --form paper ${budget}`, DOG).stdout;
  expect(program).toContain('delta_3_dog');
  for (const solver of ['highs', 'pdcabb --workers 2 --share-after 0 --starts 2 --trace trace.csv']) {
    expect(objects(run(`solve --json --solver ${solver}`, program))[0]).toMatchObject({
      status: 'optimal',
      objective: expect.closeTo(objective, 5),
      bound: expect.closeTo(objective, 4),
    });
  }
  expect(readFileSync(join(folder, 'trace.csv'), 'utf8')).toMatch(/^milliseconds,event/);
  expect(run('solve', 'nonsense')).toMatchObject({ status: 1, stderr: expect.stringMatching(/neither an LP file/) });
});

describe('with a corpus', () => {
  const corpus = file('pairs.tsv', `${DOG}\tThe dog slept.\nThe young cat sat on the mat.\tThe cat sat.\n`);

  test('eval scores a file of outputs beside the baselines', () => {
    const [result] = objects(
      run(`eval ${corpus} --json --outputs ${file('out.txt', 'The dog slept.\nThe cat sat.\n')}`),
    );
    expect(result).toMatchObject({ f1: 100, bleu: 1, rate: 0.5 });
    expect(result.rows.map(({ name, f1 }) => [name, Math.round(f1)])).toEqual([
      ['out.txt', 100],
      ['keep-all', 67],
      ['first-k', 75],
    ]);
    expect(run(`eval ${corpus} --outputs ${file('short.txt', 'One.')}`).stderr).toMatch(
      /1 line, but the corpus has 2 pairs/,
    );
  });

  test('trained models are used through --weights, and a failed training leaves the old file', () => {
    expect(run(`train subtree ${corpus} --rate-bounds 0,1 -o own.bin`).status).toBe(0);
    const trained = readFileSync(join(folder, 'own.bin'));
    expect(run('compress --model subtree --weights own.bin', 'The fat bird sang in the tree.').stdout).toBe(
      'The bird sang.\n',
    );
    expect(run(`train subtree ${file('none.tsv', 'A dog slept.\tCats woke.\n')} -o own.bin`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/no usable pair.*line 1/),
    });
    expect(readFileSync(join(folder, 'own.bin'))).toEqual(trained);
    expect(run('compress --model hybrid --weights own.bin', DOG)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/holds a subtree model/),
    });
  });
});

test('a third language is made from a tiny treebank, as docs/languages.md says', () => {
  const sentences = ['hundo', 'kato', 'viro', 'birdo'].flatMap((noun) =>
    ['granda', 'bela', 'juna'].flatMap((adjective) =>
      ['dormas', 'kantas', 'kuras'].map((verb) => [
        ['La', 'DET', 3, 'det'],
        [adjective, 'ADJ', 3, 'amod'],
        [noun, 'NOUN', 4, 'nsubj'],
        [verb, 'VERB', 0, 'root'],
        ['.', 'PUNCT', 4, 'punct'],
      ]),
    ),
  );
  file(
    'eo.conllu',
    sentences
      .map((words) =>
        words
          .map(
            ([form, upos, head, relation], id) => `${id + 1}\t${form}\t_\t${upos}\t_\t_\t${head}\t${relation}\t_\t_\n`,
          )
          .join(''),
      )
      .join('\n'),
  );
  file(
    'eo.tsv',
    sentences
      .map((words) => [words, words.toSpliced(1, 1)].map((own) => own.map(([form]) => form).join(' ')).join('\t'))
      .join('\n'),
  );
  mkdirSync(join(folder, 'eo'));
  for (const step of [
    'parser eo.conllu -o eo/syntax.bin',
    'ngram eo.conllu -o eo/trigram.bin',
    'learned eo.tsv --epochs 40 -o eo/learned.bin',
  ])
    expect(run(`train ${step} --lang eo`).status).toBe(0);
  for (const model of ['trunk', 'hybrid', 'learned'])
    expect(run(`compress --lang eo --model ${model}`, 'La nova ĉevalo saltas.').stdout).toBe('La ĉevalo saltas.\n');

  // A parser that teaches itself on the pairs, and several networks with two styles, come out the same each time.
  const key = createHash('sha256')
    .update(
      sentences[0]
        .map(([form]) => form)
        .join(' ')
        .toLowerCase(),
    )
    .digest('hex');
  const start = sentences[0][0][0].length + 1;
  file('eo.spans', `${key.slice(0, 12)} ${start}-${start + sentences[0][1][0].length}`);
  file('eo.judged', `${key.slice(0, 12)} ?0-${start - 1}`);
  file('other.spans', '0123456789ab 0-2');
  expect(run('train learned eo.tsv --deletable other.spans --lang eo -o eo/learned.bin').stderr).toMatch(
    /No row of other.spans/,
  );
  expect(run('train learned eo.tsv --deletable eo.judged --lang eo -o eo/learned.bin').stderr).toMatch(/only --judged/);
  const further = () => {
    for (const step of [
      'parser eo.conllu --tagged eo.tsv --epochs 3 --rounds 1,1 -o eo/syntax.bin',
      'learned eo.tsv --light eo.tsv --unlike eo.conllu --deletable eo.spans --judged eo.judged --restyled eo.spans --members 2 --epochs 6 -o eo/learned.bin',
    ])
      expect(run(`train ${step} --lang eo`).status).toBe(0);
    return ['syntax', 'learned'].map((name) => readFileSync(join(folder, 'eo', `${name}.bin`)).toString('base64'));
  };
  expect(further()).toEqual(further());
  expect(run('compress --lang eo', 'La nova ĉevalo saltas.').stdout).toBe('La ĉevalo saltas.\n');
});

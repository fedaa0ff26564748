import { describe, expect, test } from 'vitest';
import { mean, range } from '../base/collections.ts';
import { compress, compressDocument, compressSentence, InputError } from '../index.ts';
import { languageFor } from '../languages/detect.ts';
import { MODEL_NAMES } from '../models/model.ts';
import { between, forSeeds, oneOf } from '../testing/random.ts';
import { AWKWARD, MEANING_CASES } from '../testing/sentences.ts';
import { countChars, countWords, UNITS } from '../text/length.ts';
import { BOUND_OPTIONS } from './budget.ts';
import { explainToken } from './explain.ts';
import { jobFor, loadTools } from './sentence.ts';

const PLAN = 'The council on Tuesday approved an ambitious plan for the old harbour.';
const measure = ({ text, tokens }) => ({
  words: countWords(text),
  chars: countChars(text),
  tokens: tokens.filter(({ kept }) => kept).length,
});

async function everyLength(text, options) {
  const outputs = new Set();
  for (const length of range(text.length))
    outputs.add((await compressSentence(text, { ...options, targetChars: length + 1 })).text);
  return [...outputs];
}

describe('budgets', () => {
  test('hold in the final text for every model and unit, and the text is just the kept tokens', () =>
    forSeeds(500, async (random) => {
      const [text, unit, model] = [oneOf(random, AWKWARD), oneOf(random, UNITS), oneOf(random, MODEL_NAMES)];
      const max = between(random, 1, unit === 'chars' ? 110 : 28);
      const min = oneOf(random, [0, between(random, 0, max)]);
      const [least, most] = BOUND_OPTIONS[unit];
      const result = await compressSentence(text, { model, [least]: min, [most]: max });
      const length = measure(result)[unit];
      expect(result.lengths).toEqual(measure(result));
      expect(result.status === 'infeasible', `${model}: ${result.text}`).toBe(length < min || length > max);
      const bare = (own) =>
        own
          .toLowerCase()
          .replace(/\ban\b/g, 'a')
          .replace(/\s/g, '');
      expect(bare(result.text)).toBe(
        bare(result.tokens.flatMap((token) => (token.kept ? text.slice(token.start, token.end) : [])).join(' ')),
      );
    }));

  test('of several kinds hold together', async () => {
    const { status, lengths } = await compress(PLAN, { maxChars: 50, minWords: 6, maxTokens: 8 });
    expect([status, lengths.chars <= 50, lengths.words >= 6, lengths.tokens <= 8]).toEqual([
      'optimal',
      true,
      true,
      true,
    ]);
  });

  test.each(MODEL_NAMES)('%s leaves text that fits unchanged', async (model) => {
    expect(await compress(AWKWARD[0], { model, maxChars: AWKWARD[0].length })).toMatchObject({
      status: 'optimal',
      text: AWKWARD[0],
    });
  });

  test.each(['learned', 'hybrid', 'subtree'])('%s uses the room that it has, and meets a rate', async (model) => {
    expect((await compress(PLAN, { model, maxChars: 62 })).text.length).toBeGreaterThan(52);
    expect((await compress(PLAN, { model, rate: 0.7 })).lengths.tokens).toBeOneOf(
      model === 'learned' ? [8, 9, 10] : [9],
    );
  });

  test('of a rate step aside a little for a better compression, where a count does not', async () => {
    const misses = [];
    let steps = 0;
    for (const text of AWKWARD) {
      for (const rate of [0.5, 0.6, 0.7, 0.8]) {
        const result = await compressSentence(text, { rate });
        const target = rate * result.tokens.length;
        const counted = await compressSentence(text, { targetTokens: Math.round(target) });
        const missOf = ({ lengths }) => Math.abs(lengths.tokens - target);
        expect(missOf(result), text).toBeLessThanOrEqual(Math.max(0.15 * result.tokens.length, missOf(counted) + 1));
        misses.push((result.lengths.tokens - counted.lengths.tokens) / result.tokens.length);
        if (result.text !== counted.text) steps++;
      }
      expect((await compressSentence(text, { rate: 1 })).text).toBe(
        (await compressSentence(text, { targetTokens: 999 })).text,
      );
    }
    expect(steps).toBeGreaterThan(3);
    expect(Math.abs(mean(misses))).toBeLessThan(0.03);
  });

  test('that cannot be met give the nearest compression, and what is in the way', async () => {
    const result = await compress('The council did not approve the plan today.', { maxWords: 3, keep: ['today'] });
    expect(result).toMatchObject({ status: 'infeasible', text: 'The council did not approve the plan today.' });
    expect(result.message).toMatch(/shortest has 8 words.*“today”.*negation guard/);
  });
});

test('rules can ask what the learned model expects of a cut', async () => {
  const text = 'The council approved a bold plan in the wake of the floods.';
  const without = (verdict, model) =>
    compress(text, { model, rules: `* > *[cut=${verdict} role=amod|nmod] : 0`, rate: 1 });
  expect((await without('sound')).text).toBe('The council approved a plan in the wake of the floods.');
  expect((await without('doubtful|broken')).text).toBe('The council approved a bold plan in the wake.');
  expect((await without('sound|doubtful|broken', 'hybrid')).text).toBe(text);
});

describe('the solvers', () => {
  test.each(MODEL_NAMES)('agree on %s', async (model) => {
    const options = { model, minChars: 40, maxChars: 62 };
    const { objective, status } = await compress(AWKWARD[0], options);
    for (const other of [{ solver: 'highs' }, { solver: 'pdcabb' }, { solver: 'pdcabb', form: 'paper' }]) {
      expect(await compress(AWKWARD[0], { ...options, ...other })).toMatchObject({
        status,
        objective: expect.closeTo(objective, 5),
      });
    }
  });

  test('take the paper’s printed objective, and its reading of a 2', async () => {
    expect((await compress(PLAN, { model: 'hybrid' })).objective).toBeLessThan(0);
    expect((await compress(PLAN, { model: 'hybrid', objective: 'printed' })).objective).toBeGreaterThan(0);
    const [nested, paper] = await Promise.all(
      ['nested', 'paper'].map((labels) =>
        compress('She slept in the park.', { model: 'hybrid', labels, minWords: 4, maxWords: 4 }),
      ),
    );
    expect([nested.status, paper.status]).toEqual(['infeasible', 'optimal']);
  });
});

describe('at every length', () => {
  const MORE_CASES = [
    { text: 'The new rules will apply only if both chambers pass the bill this year.', needs: [['apply', 'if']] },
    {
      text: 'The minister refused to answer questions about the missing money on Monday.',
      needs: [
        ['answer', 'refused'],
        ['refused', 'answer'],
      ],
    },
    { text: 'Prices rose by 6 per cent in March as demand recovered.', needs: [['6', 'per cent']] },
    { text: 'Up to 40 jobs could be lost at the plant by the end of the year.', needs: [['40', 'Up to']] },
    {
      text: 'Customers get a refund as long as they keep the receipt from the shop.',
      needs: [['refund', 'as long as']],
    },
    { text: 'Officials believe the fire was started by a former employee.', needs: [['started', 'believe']] },
    { text: '除非双方达成协议，工厂将在下月关闭。', needs: [['关闭', '除非']] },
    { text: '事故造成至少十二人受伤，目前无人死亡。', needs: [['死亡', '无人']] },
    { text: 'Nobody at the ministry said that the old bridge was safe.', needs: [['safe', 'Nobody']] },
    {
      text: 'The witness claimed that the young driver had been drinking that night.',
      needs: [['drinking', 'claimed']],
    },
    { text: 'Rescuers found at least 12 survivors in the wreckage on Sunday.', needs: [['12', 'at least']] },
    {
      text: 'The suspected thief gave up after a long chase through the town.',
      needs: [
        ['thief', 'suspected'],
        ['gave', 'up'],
      ],
    },
    {
      text: '如果明天继续下大雨，足球比赛可能会被推迟到下周。',
      needs: [
        ['如果', '雨'],
        ['推迟', '如果'],
        ['推迟', '可能'],
      ],
    },
    {
      text: '他把三本旧书送给了邻居的孩子。',
      needs: [
        ['三', '三本'],
        ['送', '把'],
      ],
    },
    {
      text: '一名官员因涉嫌受贿被警方带走调查。',
      needs: [
        ['受贿', '涉嫌'],
        ['带走', '被'],
      ],
    },
  ];

  test.each([...MEANING_CASES, ...MORE_CASES])('the meaning stays: $text', async ({ text, needs }) => {
    const outputs = await everyLength(text);
    const has = (output, words) => output.toLowerCase().includes(words.toLowerCase());
    for (const [a, b] of needs) expect(outputs.filter((output) => has(output, a) && !has(output, b))).toEqual([]);
    expect(outputs.length).toBeGreaterThan(1);
  });

  test.each(AWKWARD)('the text is clean: %s', async (text) => {
    for (const model of ['learned', 'hybrid']) {
      for (const output of await everyLength(text, { model })) {
        expect(output).not.toMatch(
          /^[\s,;:，a-z]|[,;:，—] ?[,.;!。，]|[,，]$|\s[,.]|\s\s|\(\)|[^.]\.\.$|\ba [aeio]|\ban [b-df-gj-np-tv-z]|\b(?:and|but|on|of)\.$|\p{sc=Han} \p{sc=Han}/u,
        );
        for (const marks of [/[()]/g, /[（）]/g, /[“”]/g, /"/g])
          expect((output.match(marks) ?? []).length % 2, output).toBe(0);
      }
    }
  });

  test('a clause is promoted from deep in the tree only if all above it asserts it', async () => {
    expect(await everyLength('A man is recovering after police said that the road was closed.')).toContain(
      'The road was closed.',
    );
    for (const text of [
      'The town will suffer if police say that the road was closed.',
      'The mayor wants to show that the road was closed.',
      'Nobody saw a report showing that the road was closed.',
    ])
      expect(await everyLength(text)).not.toContain('The road was closed.');
  });

  test('a hyphenated word gets the first capital', async () => {
    const { text } = await compress('Tired ex-Leeds players met on Monday.', { drop: ['Tired'], rate: 1 });
    expect(text).toBe('Ex-Leeds players met on Monday.');
  });

  test('a reported clause can stand alone, with its capital and without its quotation marks', async () => {
    expect(await everyLength('Police said on Monday that the road was closed.')).toContain('The road was closed.');
    expect(await everyLength('“The road was closed,” police said on Monday.')).toEqual(
      expect.arrayContaining(['The road was closed.', '“The road was closed,” police said.']),
    );
  });
});

describe('the user', () => {
  test('beats rules and guards with keep and drop', async () => {
    expect((await compress(PLAN, { keep: ['OLD harbour'], drop: ['ambitious', 'Tuesday'], maxWords: 99 })).text).toBe(
      'The council approved a plan for the old harbour.',
    );
    expect((await compress('She will not go home.', { drop: ['not'], maxWords: 99 })).text).toBe('She will go home.');
  });

  test('finds a word whether its accents are composed or not', async () => {
    const text = 'She opened a café bar.'.normalize('NFD');
    expect((await compress(text, { drop: ['café'], maxWords: 99 })).text).toBe('She opened a bar.');
  });

  test('is told why a word stays or goes, and what the opposite would cost', async () => {
    const tools = await loadTools(await languageFor(PLAN), {});
    const job = jobFor(tools, tools.language.parse('She did not read the very long book.'), { keep: ['long'] });
    const explain = (token) => explainToken(tools, job, { maxWords: 7 }, token);
    expect([0, 2, 6].map((token) => explain(token).cause)).toEqual(['rule', 'guard', 'pin']);
    expect(explain(5)).toMatchObject({ kept: false, opposite: undefined });
    expect(explain(2).opposite.text).toBe('She did read the very long book.');
  });
});

describe('documents', () => {
  const TEXT = `${PLAN}  ${AWKWARD[0]}\r\n\r\n  - ${AWKWARD[4]}\n`;

  test('keep their paragraphs and spacing, with offsets in the source', async () => {
    const { text, sentences } = await compressDocument(TEXT, { maxWords: 12 });
    expect(text).toBe(`${sentences[0].text}  ${sentences[1].text}\r\n\r\n  - ${sentences[2].text}\n`);
    expect(
      sentences.flatMap(({ tokens }) => tokens).filter(({ text: own, start, end }) => TEXT.slice(start, end) !== own),
    ).toEqual([]);
  });

  test('share one limit, and use it', () =>
    forSeeds(25, async (random) => {
      const maxChars = between(random, 150, TEXT.length - 5);
      const { status, text } = await compress(TEXT, { maxChars });
      expect(status).toBe('optimal');
      expect(countChars(text)).toBeLessThanOrEqual(maxChars);
      expect(countChars(text)).toBeGreaterThan(maxChars - 15);
    }));

  test('pass a sentence past the limit through, and do the rest', async () => {
    const long = `It is ${'very '.repeat(260)}long.`;
    const { text, sentences } = await compressDocument(`${long} ${PLAN}`, { maxWords: 6 });
    expect(sentences.map(({ status }) => status)).toEqual(['error', 'optimal']);
    expect(text.startsWith(long)).toBe(true);
  });

  test('in Chinese keep the stops between their sentences', async () => {
    expect((await compressDocument('市政府昨天下午宣布了新的计划。工程将于明年五月正式开始。')).text).toMatch(
      /^[^。]+。[^。]+。$/,
    );
  });

  test('can be aborted', async () => {
    const controller = new AbortController();
    await expect(
      compressDocument(`${PLAN} `.repeat(20_000), { signal: controller.signal, onProgress: () => controller.abort() }),
    ).rejects.toThrow(/abort/i);
  });
});

describe('bad input', () => {
  test.each([
    ['', {}, /no text/],
    ['word '.repeat(251), {}, /251 tokens; the limit is 250/],
    [PLAN, { keep: ['plan'], drop: ['plan'] }, /“plan” is to be kept, but is also struck/],
    ['Le conseil municipal a approuvé mardi un nouveau projet pour le vieux port.', {}, /seems to be in French/],
    ['Совет во вторник утвердил новый план для старой гавани.', {}, /seems to be in/],
    ['市議会は火曜日に新しい計画を承認した。', {}, /Japanese/],
  ])('comes back unchanged, with a message (%#)', async (text, options, message) => {
    expect(await compress(text, options)).toMatchObject({
      status: 'error',
      text,
      message: expect.stringMatching(message),
    });
  });

  test('a name in another script leaves a sentence English', async () => {
    for (const name of ['习近平', 'ソニー', 'Толстой'])
      expect((await languageFor(`She met ${name} today.`)).definition.code).toBe('en');
  });

  test.each(['?!', 'Hello', '好'])('%s is its own compression', async (text) => {
    expect(await compress(text)).toMatchObject({ status: 'optimal', text });
  });

  test.each([
    { minWords: 9, maxWords: 3 },
    { maxChars: 0 },
    { maxWords: '5' },
    { rate: 70 },
    { model: 'best' },
    { lang: 'fr' },
    { keep: 'plan' },
    { rules: 'VP -> V : 9' },
  ])('a wrong call throws: %j', async (options) => {
    await expect(compress(PLAN, options)).rejects.toBeInstanceOf(InputError);
  });
});

import { expect, test } from 'vitest';
import { InputError } from '../base/errors.ts';
import { readCues } from '../formats/subtitles.ts';
import { compressSubtitles } from '../index.ts';
import { between, forSeeds, mutated } from '../testing/random.ts';
import { SRT } from '../testing/sentences.ts';

const afters = async (source, options) => (await compressSubtitles(source, options)).cues.map(({ after }) => after);

test('only the cues that break a limit change, and timings, speakers and styles stay', async () => {
  const { text, cues } = await compressSubtitles(SRT, { keep: ['mountain'], charsPerSecond: 30 });
  expect(cues.map(({ status }) => status)).toEqual(['shortened', 'shortened', 'shortened', 'unchanged', 'rewrapped']);
  expect(text.match(/^\d+\n.*-->.*/gm)).toEqual(SRT.match(/^\d+\n.*-->.*/gm));
  expect(cues[0].after).toMatch(/<i>(?:great\s)?mountain<\/i>/);
  expect(cues[1].after).toMatch(/^- Did you .*\?\n- We only saw .*\.$/);
  // The sentence runs on into the next cue, so its verb must stay.
  expect(cues[2].after).toMatch(/^The guide\b[^]*told\sus$/);
  expect(cues[4].after).toBe('This line is too long for the\nscreen but has plenty of time.');
});

test('each cue meets every limit, or is listed and left as it was', () =>
  forSeeds(40, async (random) => {
    const limits = {
      lineChars: between(random, 15, 50),
      maxLines: between(random, 1, 3),
      charsPerSecond: between(random, 10, 35),
    };
    const { text, cues } = await compressSubtitles(SRT, limits);
    (await readCues(text)).forEach(({ lines, time }, index) => {
      const widths = lines.map((line) => line.replace(/<.*?>/g, '').length);
      const fits =
        Math.max(...widths) <= limits.lineChars &&
        lines.length <= limits.maxLines &&
        widths.reduce((a, b) => a + b) <= limits.charsPerSecond * (time.end - time.start) + 1e-6;
      expect(fits).toBe(cues[index].status !== 'infeasible');
      expect(fits || cues[index].after === cues[index].before).toBe(true);
    });
  }));

test('a byte order mark, CRLF, missing numbers and missing blank lines change nothing', async () => {
  const clean = await afters(SRT);
  for (const variant of [
    `\ufeff${SRT.replaceAll('\n', '\r\n')}`,
    SRT.replace(/^\d\n/gm, ''),
    SRT.replaceAll('\n\n', '\n'),
    SRT.replaceAll('\n\n', '\n \n\n'),
  ])
    expect(await afters(variant)).toEqual(clean);
  expect((await compressSubtitles(SRT.replaceAll('\n', '\r\n'))).text).not.toMatch(/[^\r]\n/);
});

test('WebVTT keeps its header, notes, cue settings, voices and entities', async () => {
  const head =
    'WEBVTT - demo\n\nNOTE it was 00:01.000 --> 00:02.000\n\nintro\n00:01.000 --> 00:02.500 align:start line:10%\n';
  const { text } = await compressSubtitles(
    `${head}<v Ann>Tom &amp; Jo left the big party very early last night.</v>\n`,
  );
  expect(text).toMatch(new RegExp(`^${head}<v Ann>Tom &amp; Jo left the [a-z ]*party[a-z ]*\\.</v>\n$`));
  expect(text.length).toBeLessThan(head.length + 55);
});

test('a bad cue passes through and is reported, and the rest is done', async () => {
  const { cues } = await compressSubtitles(SRT.replace('00:00:03,000', '00:0x:03'));
  expect(cues[0]).toMatchObject({ status: 'error', line: 2, after: cues[0].before });
  expect(cues[4].status).toBe('rewrapped');
});

test('a mangled file is done or refused', () =>
  forSeeds(150, async (random) => {
    const outcome = await compressSubtitles(
      mutated(random, SRT, ['-->', '<i>', '</i>', '- ', '&amp;', '♪', '\n\n', '{\\an8}']),
    ).catch((error) => error);
    expect(outcome instanceof InputError || outcome.cues?.length > 0, outcome.stack).toBe(true);
  }));

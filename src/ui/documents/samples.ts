export const SAMPLES = {
  'Try some prose': `The harbour authority said on Monday that it will reopen the old north pier to fishing boats early next spring, after almost three years of repairs. The pier, which was built in 1884, did not survive the winter storms without damage.

Engineers have already replaced most of the rotten timber with steel beams brought in by barge. The work may still be delayed if the weather turns, a spokesman for the authority said. Local crews, who currently land their catch twelve miles down the coast, warmly welcomed the news.
`,
  'Try subtitles': `1
00:00:01,000 --> 00:00:03,400
We finally reached the top of the mountain
just before sunset on the third day.

2
00:00:03,600 --> 00:00:05,700
- Did you actually see anything up there?
- <i>Only clouds</i>, to be perfectly honest.

3
00:00:06,000 --> 00:00:08,000
The guide, who had grown up in the valley, told us

4
00:00:08,050 --> 00:00:11,000
that we should not wait for the moon.
`,
};

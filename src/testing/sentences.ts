import { readFileSync } from 'node:fs';

/** Model-labelled. Each pair [a, b] of `needs` says that an output which has a has b. */
export const MEANING_CASES = readFileSync(new URL('meaning.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

/** Written to be awkward: quotes, brackets, lists, money, emoji and articles. */
export const AWKWARD = [
  '“We will not give in,” the mayor, who turns 70 on Friday, told a small but angry crowd.',
  'The agency (which was founded in 1958) spent $3.5 million on an entirely new telescope in the U.S.',
  'Apples, pears, and plums — all grown locally — were sold at an unusually busy market 🍎👩‍🌾 on Sunday.',
  "She doesn't think John's well-known café at https://example.com/menu is a truly honest business...",
  'On Monday, however, an old engineer said: "It is a very odd idea; nobody wants it!"',
  '据新华社报道，“神舟”飞船（第3艘）将于2025年6月在酒泉发射，NASA 表示祝贺。',
];

export const PENN = `( (S (NP-SBJ-1 (DT The) (JJ old) (NN dog))
    (VP (VBD was) (VP (VBN seen) (NP (-NONE- *-1)) (PP-LOC (IN in) (NP (DT the) (NN park) (-LRB- -LRB-) (RB again) (-RRB- -RRB-)))))
    (. .)) )`;

export const CONLLU = `# sent_id = 1
# text = A hearing isn't scheduled on the issue today.
1	A	a	DET	DT	_	2	det	_	_
2	hearing	hearing	NOUN	NN	_	5	nsubj:pass	_	_
3-4	isn't	_	_	_	_	_	_	_	_
3	is	be	AUX	VBZ	_	5	aux:pass	_	_
4	n't	not	PART	RB	_	5	advmod	_	_
5	scheduled	schedule	VERB	VBN	_	0	root	_	_
5.1	held	hold	VERB	VBN	_	_	_	5:conj	_
6	on	on	ADP	IN	_	8	case	_	_
7	the	the	DET	DT	_	8	det	_	_
8	issue	issue	NOUN	NN	_	2	nmod	_	_
9	today	today	NOUN	NN	_	5	obl:unmarked	_	SpaceAfter=No
10	.	.	PUNCT	.	_	5	punct	_	_
`;

export const SRT = `1
00:00:01,000 --> 00:00:03,000
We finally reached the top of the <i>great
mountain</i> just before sunset on the third day.

2
00:00:03,600 --> 00:00:05,600
- Did you actually see anything up there?
- We only saw some very large clouds.

3
00:00:06,000 --> 00:00:07,500
The guide, who had grown up in the valley, told us

4
00:00:07,550 --> 00:00:11,000
that we should not wait for the moon.

5
00:00:12,000 --> 00:00:19,000
This line is too long for the screen but has plenty of time.
`;

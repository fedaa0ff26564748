import type { Workspace } from '../../formats/workspace.ts';

export interface Example {
  title: string;
  lang: 'en' | 'zh';
  text: string;
  settings?: Partial<Workspace>;
  /** A rule file to go with it: its text, or the title of a preset. */
  rules?: string;
  preset?: string;
}

const PAJAMAS = `# The grammar of Niu et al., section 2.2, with "in", "I" and the full stop mended.
standalone

S -> NP VP SYM : 1 1 1
PP -> IN NP : 1 1
NP -> DT NP : 1 1
NP -> DT NP PP : 1 1 2
NP -> P | N : 1
NP -> P NP : 1 1
VP -> V NP : 1 1
VP -> V NP PP : 1 1 2

DT -> "an"
N -> "elephant" | "pajamas"
V -> "shot"
IN -> "in"
P -> "I" | "my"
SYM -> "."
`;

const ofPaper = { parser: 'grammar', model: 'trunk' } as const;

/** The page opens on the first, whose length makes the search branch. */
export const EXAMPLES: Example[] = [
  {
    title: 'A news sentence',
    lang: 'en',
    text: 'The city council on Tuesday approved an ambitious plan to turn the old railway yard near the river into a public park.',
    settings: { model: 'learned', budget: { unit: 'chars', max: 80, preset: true } },
  },
  {
    title: 'A subtitle in 42 characters',
    lang: 'en',
    text: 'Honestly, we really did not expect such a warm welcome in this little town.',
    settings: { model: 'learned', budget: { unit: 'chars', max: 42, preset: true } },
  },
  {
    title: 'A reported clause',
    lang: 'en',
    text: 'Rescue teams reached the flooded village shortly before dawn on Sunday, a spokeswoman for the regional government said.',
    settings: { model: 'learned' },
  },
  {
    title: 'A denial and a condition',
    lang: 'en',
    text: 'The airline has repeatedly denied that it will cancel summer flights unless its pilots accept the new contract.',
    settings: { model: 'learned' },
  },
  {
    title: 'Niu et al.: the telescope',
    lang: 'en',
    text: 'The man saw the dog with the telescope.',
    settings: ofPaper,
    preset: 'Table 5 as printed',
  },
  {
    title: 'Niu et al.: the MIP model',
    lang: 'en',
    text: 'This is an example to test sentence compression with MIP model.',
    settings: ofPaper,
    preset: 'Table 5 as printed',
  },
  {
    title: 'Niu et al.: the pajamas',
    lang: 'en',
    text: 'I shot an elephant in my pajamas.',
    settings: ofPaper,
    rules: PAJAMAS,
  },
  {
    title: 'Niu et al.: second homes',
    lang: 'en',
    text: 'The aim is to give councils some control over the future growth of second homes.',
    settings: { model: 'hybrid' },
  },
  {
    title: 'Wang et al.: 以军空袭',
    lang: 'zh',
    text: '据法新社报道，有目击者称，以军23日空袭加沙地带中部，目前尚无伤亡报告。',
    settings: { model: 'learned' },
  },
  {
    title: 'Chinese news: 新机场',
    lang: 'zh',
    text: '市政府昨天下午正式宣布，位于城市南部的新机场将于明年五月投入使用。',
    settings: { model: 'learned' },
  },
  {
    title: 'Chinese, traditional: 颱風',
    lang: 'zh',
    text: '氣象部門今天上午表示，今年第9號颱風可能不會在本週末登陸東部沿海地區。',
    settings: { model: 'learned' },
  },
];

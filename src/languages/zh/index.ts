import { wordSet } from '../../base/collections.ts';
import type { LanguageDefinition } from '../definition.ts';
import { chinesePhrases } from './phrases.ts';

const TAGS_OF = {
  NOUN: 'NN NT M',
  PROPN: 'NR',
  PRON: 'PN',
  VERB: 'VV VE VC',
  ADJ: 'JJ VA',
  ADV: 'AD',
  NUM: 'CD OD',
  DET: 'DT',
  ADP: 'P LC BA',
  AUX: 'AS SB LB',
  PART: 'DEG DEV DER SP MSP ETC',
  SCONJ: 'DEC CS',
  CCONJ: 'CC',
  PUNCT: 'PU',
};

export const chinese: LanguageDefinition = {
  code: 'zh',
  name: 'Chinese',
  script: /\p{sc=Han}{1,2}/gu,
  files: {
    syntax: new URL('../../../public/models/zh/syntax.bin', import.meta.url),
    rules: new URL('../../../public/models/zh/default.rules', import.meta.url),
    trigram: new URL('../../../public/models/zh/trigram.bin', import.meta.url),
    subtree: new URL('../../../public/models/zh/subtree.bin', import.meta.url),
    mcdonald: new URL('../../../public/models/zh/mcdonald.bin', import.meta.url),
    learned: new URL('../../../public/models/zh/learned.bin', import.meta.url),
  },
  presets: {},
  dropsHeads: true,
  wholeWords: wordSet('除非 假如 倘若 若是 要是 万一 一旦 只要 涉嫌 疑似 或许 据称 否认 假装 差点 险些 或将'),
  phrases: chinesePhrases,
  universalTags: new Map(
    Object.entries(TAGS_OF).flatMap(([upos, tags]) => [...wordSet(tags)].map((tag): [string, string] => [tag, upos])),
  ),
  foreignCategories: [...wordSet('CLP FRAG LST PRN UCP VCD VCP VNV VPT VRD VSB')],
  stopWords:
    wordSet(`的 地 得 了 着 过 是 在 有 和 与 及 或 并 而 但 也 都 就 还 又 已 已经 将 把 被 对 从 向 为 以 于 据 由 等 之 其 该 这 那 此
    这个 这些 那些 个 些 我 你 他 她 它 我们 他们 所 则 即 因 因为 所以 如果 虽然 但是 以及 目前 上 下 中 吗 呢 吧 啊`),
  leadingAbbreviations: new Set(),
};

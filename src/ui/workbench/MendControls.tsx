import { useMemo, useState } from 'react';
import { movableTo, withCategory, withMove, withRelation, withTag } from '../../syntax/mend.ts';
import { isLeaf, type Node, type Parse, textOf } from '../../syntax/tree.ts';
import type { LanguageInfo } from '../engine/view.ts';
import { Select } from '../widgets/controls.tsx';
import { mend, reparse } from './actions.ts';

/** Splitting and joining, for a language whose words a segmenter has to guess. */
function WordBounds({ parse: { text, tokens }, token }: { parse: Parse; token: number }) {
  const { start, end } = tokens[token];
  const piece = (from: number, to: number) => ({ text: text.slice(from, to), start: from, end: to });
  const characters = [...tokens[token].text];
  const cuts = characters.slice(1, 8).map((_, index) => start + characters.slice(0, index + 1).join('').length);
  const joins = [token - 1, token].filter((first) => tokens[first] && tokens[first].end === tokens[first + 1]?.start);
  return (
    <div className="row wraps">
      {cuts.map((cut) => (
        <button key={cut} onClick={() => reparse(tokens.toSpliced(token, 1, piece(start, cut), piece(cut, end)))}>
          Split {text.slice(start, cut)} | {text.slice(cut, end)}
        </button>
      ))}
      {joins.map((first) => (
        <button
          key={-first}
          onClick={() => reparse(tokens.toSpliced(first, 2, piece(tokens[first].start, tokens[first + 1].end)))}
        >
          Join {tokens[first].text} + {tokens[first + 1].text}
        </button>
      ))}
    </div>
  );
}

function Move({ parse, node }: { parse: Parse; node: Node }) {
  const targets = useMemo(() => movableTo(parse, node.id), [parse, node]);
  const [chosen, setChosen] = useState('');
  if (targets.length === 0) return null;
  const target = targets.includes(Number(chosen || NaN)) ? Number(chosen) : targets[0];
  const options = targets.map(
    (id) =>
      [
        String(id),
        `${parse.nodes[id].category} of “${parse.tokens[parse.nodes[id].head].text}”: ${textOf(parse, parse.nodes[id]).slice(0, 24)}`,
      ] as const,
  );
  return (
    <form
      className="row"
      onSubmit={(event) => (event.preventDefault(), void mend((own) => withMove(own, node.id, target)))}
    >
      <Select label="Move under" value={String(target)} options={options} onChange={setChosen} />
      <button>Move</button>
    </form>
  );
}

export function MendControls({ parse, node, language }: { parse: Parse; node: Node; language: LanguageInfo }) {
  const nameOf = ({ upos, xpos }: Parse['tags'][0]) => `${xpos} ${upos}`;
  const setTag = (name: string) => {
    const { category, ...tag } = language.tags.find((own) => nameOf(own) === name) as LanguageInfo['tags'][0];
    void mend((own) => withTag(own, node.id, tag, category));
  };
  return (
    <div className="mend">
      <h3>Mend the parse</h3>
      <div className="row wraps">
        {isLeaf(node) && (
          <Select
            label="Tag"
            value={nameOf(parse.tags[node.start])}
            options={language.tags.map(nameOf).toSorted()}
            onChange={setTag}
          />
        )}
        <Select
          label="Category"
          value={node.category}
          options={Object.keys(language.categories)}
          onChange={(category) => mend((own) => withCategory(own, node.id, category))}
        />
        {parse.heads[node.head] >= 0 && (
          <Select
            label="Function"
            value={parse.relations[node.head]}
            options={language.relations}
            onChange={(relation) => mend((own) => withRelation(own, node.id, relation))}
          />
        )}
        {isLeaf(node) && <button onClick={() => reparse()}>Parse again with these tags</button>}
      </div>
      <Move parse={parse} node={node} />
      {isLeaf(node) && !language.spaced && <WordBounds parse={parse} token={node.start} />}
    </div>
  );
}

import { BarChart3, Copy, Eraser } from 'lucide-react';
import { type CSSProperties, Fragment, useState } from 'react';
import { NO_MARKS } from '../../formats/workspace.ts';
import { edit } from '../state/store.ts';
import { formatNumber } from '../widgets/Chart.tsx';
import { IconButton, Message, rove } from '../widgets/controls.tsx';
import { copy } from '../widgets/files.ts';
import { Loading } from '../widgets/Setup.tsx';
import { cycleWord } from './actions.ts';
import { refresh, useBench, useShown } from './bench.ts';
import type { Shown } from './shown.ts';
import { useRelaxedPoint } from './relaxed.ts';
import type { TreeView } from '../engine/view.ts';

function Words({ tree, shown, scores }: { tree: TreeView; shown?: Shown; scores?: number[] }) {
  const { parse, edits } = tree;
  const point = useRelaxedPoint();
  const [focused, setFocused] = useState(0);
  const code = useBench(({ view }) => view?.language?.code);
  const largest = Math.max(1e-9, ...(scores ?? []).map(Math.abs));
  return (
    <div
      className={scores ? 'words prose scored' : 'words prose'}
      lang={code}
      role="toolbar"
      aria-label="Words: press one to strike it, again to pin it, again to free it"
      onKeyDown={rove}
    >
      {parse.tokens.map(({ text, start }, token) => {
        const isKept = shown?.kept[token] ?? true;
        const mark = edits.pinned.includes(token) ? 'pinned' : edits.struck.includes(token) ? 'struck' : '';
        const share = point?.[token];
        return (
          <Fragment key={token}>
            {start > (parse.tokens[token - 1]?.end ?? start) && ' '}
            <button
              className={`word ${isKept ? 'kept' : 'cut'} ${mark}`}
              style={share === undefined ? undefined : ({ '--share': share } as CSSProperties)}
              title={share === undefined ? undefined : `δ = ${formatNumber(share, 3)}`}
              aria-label={`${text}: ${mark || (isKept ? 'kept' : 'cut')}`}
              tabIndex={token === Math.min(focused, parse.tokens.length - 1) ? 0 : -1}
              onFocus={() => setFocused(token)}
              onClick={() => cycleWord(token, isKept)}
            >
              <span>{isKept && shown ? shown.spellings[token] : text}</span>
              {scores && (
                <small
                  className={scores[token] < 0 ? 'negative' : 'positive'}
                  style={{ '--size': Math.abs(scores[token]) / largest } as CSSProperties}
                >
                  {/[\p{L}\p{N}]/u.test(text) ? scores[token].toFixed(largest > 5 ? 1 : 2).replace('-', '−') : '\u00a0'}
                </small>
              )}
            </button>
          </Fragment>
        );
      })}
    </div>
  );
}

export function Result() {
  const view = useBench((bench) => bench.view);
  const obstacle = useBench((bench) => bench.obstacle);
  const showsScores = useBench((bench) => bench.showsScores);
  const shown = useShown();
  if (!view) return <Loading always />;
  const { tree, optimized, problem, grammar } = view;
  const hasMarks =
    tree && (tree.edits.pinned.length > 0 || tree.edits.struck.length > 0 || Object.keys(tree.edits.labels).length > 0);
  const clear = (
    <IconButton
      icon={Eraser}
      label="Clear your labels and pins"
      disabled={!hasMarks}
      onClick={() => edit({ marks: NO_MARKS })}
    />
  );
  return (
    <div className="result">
      {tree && <Words tree={tree} shown={shown} scores={showsScores ? optimized?.scores : undefined} />}
      {optimized && shown && (
        <div className="output">
          <output className="prose" aria-label="Result" lang={view.language?.code}>
            {shown.text}
          </output>
          <span className="counts">
            {shown.lengths.words} of {optimized.whole.words} words · {shown.lengths.chars} chars
          </span>
          <div className="row">
            <IconButton icon={Copy} label="Copy the result" onClick={() => copy(shown.text)} />
            <IconButton
              icon={BarChart3}
              label="Show each word’s score"
              aria-pressed={showsScores}
              onClick={() => useBench.setState({ showsScores: !showsScores })}
            />
            {clear}
          </div>
        </div>
      )}
      <Loading />
      {shown?.message && <Message>{obstacle ?? shown.message}</Message>}
      {problem && (
        <Message>
          {problem.message} {problem.canRetry && <button onClick={() => refresh(true)}>Retry</button>}{' '}
          {hasMarks && clear}
        </Message>
      )}
      {grammar?.failure && tree && !tree.byHand && (
        <Message>
          {grammar.failure} The statistical tree is shown in its place.{' '}
          <button onClick={() => edit({ parser: 'statistical' })}>Use the statistical parser</button>
        </Message>
      )}
    </div>
  );
}

import { counted } from '../../base/collections.ts';
import { edit } from '../state/store.ts';
import { useBench } from './bench.ts';

export function GrammarPanel() {
  const grammar = useBench(({ view }) => view?.grammar);
  if (!grammar) {
    return (
      <div className="stack">
        <p>
          The first paper makes a context-free grammar for each sentence, from its tags and the productions in the
          rules, and parses with that.
        </p>
        <p className="muted">
          Add lines such as <code>N -&gt; "elephant"</code> to the rules to give it a lexicon, in any language.
        </p>
        <div>
          <button onClick={() => edit({ parser: 'grammar', treeIndex: 0 })}>Use the grammar parser</button>
        </div>
      </div>
    );
  }
  return (
    <div className="stack">
      <p>
        This sentence’s grammar gives{' '}
        {Number.isSafeInteger(grammar.count)
          ? counted(grammar.count, 'tree')
          : `about ${grammar.count.toPrecision(2)} trees`}
        .
      </p>
      <pre>{grammar.text}</pre>
    </div>
  );
}

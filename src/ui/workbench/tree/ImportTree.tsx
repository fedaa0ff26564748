import { useState } from 'react';
import { messageOf } from '../../../base/errors.ts';
import { LIMITS } from '../../../base/limits.ts';
import { readFileText } from '../../../formats/decode.ts';
import { storeTree } from '../../../formats/stored-tree.ts';
import { onBench } from '../../engine/client.ts';
import { currentWorkspace } from '../../state/store.ts';
import { FileButton, Message, Pager, TextArea } from '../../widgets/controls.tsx';
import { openSentence } from '../actions.ts';

/** The panel is made afresh each time that it opens, and what was pasted should still be there. */
let remembered = { pasted: '', source: '', index: 0, count: 0 };

export function ImportTree() {
  const [state, setState] = useState(remembered);
  const [error, setError] = useState<string>();
  const update = (change: Partial<typeof state>) => setState((remembered = { ...remembered, ...change }));
  const open = async (source: string, index: number) => {
    const {
      parse,
      count,
      error: problem,
    } = await onBench((engine) => engine.importTree(source, index, currentWorkspace().lang)).catch((failure) => ({
      parse: undefined,
      count: 0,
      error: messageOf(failure),
    }));
    update({ source, index, count });
    setError(problem);
    if (parse) openSentence(parse.text, { trees: [storeTree(parse, true)] });
  };
  return (
    <div className="import" data-own-undo>
      <TextArea
        aria-label="Penn brackets or CoNLL-U"
        placeholder="(S (NP (DT The) (NN cat)) (VP (VBD sat)) (. .))"
        rows={7}
        value={state.pasted}
        onText={(pasted) => update({ pasted })}
      />
      {error && <Message>{error}</Message>}
      <div className="row wraps">
        <button className="primary" onClick={() => open(state.pasted, 0)}>
          Import
        </button>
        <FileButton onFiles={async ([file]) => open(await readFileText(file, undefined, LIMITS.programBytes), 0)}>
          Open a file…
        </FileButton>
        <Pager noun="Tree" page={state.index} pages={state.count} onChange={(index) => open(state.source, index)} />
      </div>
    </div>
  );
}

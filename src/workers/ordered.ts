/**
 * Runs `work` on each input with a bounded number under way, and yields the results in the inputs' order, each as soon as
 * it and all before it are done. `lanes` says how many workers there are now; each has one input waiting behind its current one.
 */
export async function* inOrder<Input, Output>(
  inputs: AsyncIterable<Input> | Iterable<Input>,
  lanes: () => number,
  work: (input: Input, lane: number) => Promise<Output>,
): AsyncGenerator<Output> {
  const source = (async function* () {
    yield* inputs;
  })();
  const results: { promise: Promise<Output>; isDone: boolean }[] = [];
  const loads: number[] = [];
  let wake = () => {};
  let next: IteratorResult<Input> | undefined;
  let failure: { error: unknown } | undefined;
  const ask = () => {
    next = undefined;
    source.next().then(
      (result) => ((next = result), wake()),
      (error: unknown) => ((failure = { error }), (next = { done: true, value: undefined }), wake()),
    );
  };
  ask();
  for (;;) {
    while (loads.length < lanes()) loads.push(0);
    const lane = loads.indexOf(Math.min(...loads));
    if (results[0]?.isDone) yield await (results.shift() as (typeof results)[0]).promise;
    else if (next && !next.done && loads[lane] < 2 && results.length < 8 * loads.length) {
      const result = { promise: work(next.value, lane), isDone: false };
      const finish = () => ((result.isDone = true), loads[lane]--, wake());
      loads[lane]++;
      result.promise.then(finish, finish);
      results.push(result);
      ask();
    } else if (next?.done && results.length === 0) break;
    else await new Promise<void>((resolve) => (wake = resolve));
  }
  if (failure) throw failure.error;
}

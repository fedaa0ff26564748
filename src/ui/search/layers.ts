/**
 * One SVG path that grows with the trace. A mark that would be drawn over an equal one is left out, so the path is bounded
 * by the pixels of the chart, not by the nodes of the search.
 */
export class Layer {
  private readonly seen = new Set<string>();
  private readonly marks: string[] = [];
  private readonly orders: number[] = [];

  /** Marks are added in the order of the trace. */
  add(order: number, mark: string): void {
    if (this.seen.has(mark)) return;
    this.seen.add(mark);
    this.marks.push(mark);
    this.orders.push(order);
  }

  /** The path of the first `count` events. */
  upTo(count: number): string {
    const end = this.orders.findIndex((order) => order >= count);
    return (end < 0 ? this.marks : this.marks.slice(0, end)).join('');
  }
}

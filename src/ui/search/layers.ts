import { mix } from '../../learn/hash.ts';

/**
 * One SVG path that grows with the trace. A mark that would be drawn over an equal one is left out, so the path is bounded
 * by the pixels of the chart, not by the nodes of the search.
 */
export class Layer {
  private readonly seen = new Set<number>();
  private readonly marks: string[] = [];
  private readonly orders: number[] = [];

  /** Lines are added in the order of the trace, in whole pixels. One without an end is a dot. */
  add(order: number, x: number, y: number, toX = x, toY = y): void {
    const key = mix(x + (y << 16), toX + (toY << 16)) >> 1;
    if (this.seen.has(key)) return;
    this.seen.add(key);
    this.marks.push(`M${x} ${y}L${toX} ${toY}`);
    this.orders.push(order);
  }

  /** The path of the first `count` events. */
  upTo(count: number): string {
    const end = this.orders.findIndex((order) => order >= count);
    return (end < 0 ? this.marks : this.marks.slice(0, end)).join('');
  }
}

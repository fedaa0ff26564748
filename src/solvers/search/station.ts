import { EXAMPLE_PROGRAMS } from '../program/examples.ts';
import { loadHighs } from '../program/highs.ts';
import type { Program } from '../program/program.ts';
import { type Assignment, Explorer, type Report, type Task } from './explorer.ts';
import { type MipProgress, solveMip } from './mip.ts';
import { ROOT } from './nodes.ts';
import { SEARCH_DEFAULTS, type SearchSettings } from './options.ts';
import type { SearchResult } from './trace.ts';

/** What one thread offers a search. It holds one program at a time. */
export class Station {
  private explorer?: Explorer;
  private isWarm = false;

  /** WebAssembly is compiled as it is first run, so a small search now spares the first real one that wait. */
  async warmUp(): Promise<void> {
    const highs = await loadHighs();
    if (this.isWarm) return;
    this.isWarm = true;
    const explorer = new Explorer(highs, {
      program: EXAMPLE_PROGRAMS.knapsack.make(),
      settings: SEARCH_DEFAULTS,
      keepsPoints: true,
    });
    explorer.perform({
      kind: 'nodes',
      worker: 0,
      incumbent: Infinity,
      nodes: [ROOT],
      allowance: 4,
      firstId: 1,
      wantsBasis: true,
    });
    explorer.dispose();
  }

  /** `assignment` comes with a thread's first task of each search. Calls are answered in the order made. */
  async perform(task: Task, assignment?: Assignment): Promise<Report> {
    const highs = await loadHighs();
    if (assignment) {
      this.release();
      this.explorer = new Explorer(highs, assignment);
    }
    if (!this.explorer) throw new Error('A task came without its program');
    return this.explorer.perform(task);
  }

  async solveMip(
    program: Program,
    settings: SearchSettings,
    report?: (progress: MipProgress) => void,
  ): Promise<SearchResult> {
    return solveMip(await loadHighs(), program, settings, report);
  }

  /** Frees the program's memory, which garbage collection does not. */
  release(): void {
    this.explorer?.dispose();
    this.explorer = undefined;
  }
}

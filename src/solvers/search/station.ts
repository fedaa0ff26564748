import { loadHighs } from '../program/highs.ts';
import type { Program } from '../program/program.ts';
import { type Assignment, Explorer, type Report, type Task } from './explorer.ts';
import { type MipProgress, solveMip } from './mip.ts';
import type { SearchSettings } from './options.ts';
import type { SearchResult } from './trace.ts';

/** What one thread offers a search. It holds one program at a time. */
export class Station {
  private explorer?: Explorer;

  async warmUp(): Promise<void> {
    await loadHighs();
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

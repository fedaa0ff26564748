import { range, sum } from '../../base/collections.ts';
import { below, seeded } from '../../base/random.ts';
import { type Program, ProgramBuilder } from './program.ts';

/** Items whose worth follows their weights, which leaves the relaxation little to tell them apart by (Chu and Beasley). */
function knapsack(items: number, sacks: number, seed: number): Program {
  const random = seeded(seed);
  const builder = new ProgramBuilder(true);
  const weights = range(sacks).map(() => range(items).map(() => 1 + below(random, 1000)));
  const rows = weights.map((row, sack) =>
    builder.row(() => `capacity_${sack + 1}`, -Infinity, Math.floor(sum(row) / 2)),
  );
  for (const item of range(items)) {
    const worth = Math.round(sum(weights.map((row) => row[item])) / sacks + 500 * random());
    const column = builder.binary(() => `item_${item + 1}`, worth);
    rows.forEach((row, sack) => builder.set(row, column, weights[sack][item]));
  }
  return builder.build(true);
}

/** The fewest-cost vertices that touch every edge of a random graph. Its relaxation puts a half everywhere. */
function vertexCover(vertices: number, density: number, seed: number): Program {
  const random = seeded(seed);
  const builder = new ProgramBuilder(true);
  for (const vertex of range(vertices)) builder.binary(() => `vertex_${vertex + 1}`, 10 + below(random, 10));
  for (const a of range(vertices)) {
    for (const b of range(a).filter(() => random() < density)) {
      const row = builder.row(() => `edge_${b + 1}_${a + 1}`, 1, Infinity);
      for (const end of [a, b]) builder.set(row, end);
    }
  }
  return builder.build(false);
}

/** Binary depots to open and continuous shipments, tied only by each depot's capacity, which makes the bound weak. */
function depots(sites: number, customers: number, seed: number): Program {
  const random = seeded(seed);
  const builder = new ProgramBuilder(true);
  const homes = range(customers).map((customer) => ({
    x: random(),
    y: random(),
    demand: 5 + below(random, 30),
    row: builder.row(() => `serve_${customer + 1}`, 1),
  }));
  const demand = sum(homes.map((home) => home.demand));
  for (const site of range(sites)) {
    const [x, y, capacity] = [random(), random(), Math.round(((3 * demand) / sites) * (0.5 + random()))];
    const row = builder.row(() => `capacity_${site + 1}`, -Infinity, 0);
    builder.set(
      row,
      builder.binary(() => `open_${site + 1}`, Math.round(30 * Math.sqrt(capacity) + 40 * random())),
      -capacity,
    );
    homes.forEach((home, customer) => {
      const column = builder.column(
        () => `ship_${site + 1}_${customer + 1}`,
        Math.round(10 * home.demand * Math.hypot(x - home.x, y - home.y)),
      );
      builder.set(row, column, home.demand);
      builder.set(home.row, column);
    });
  }
  return builder.build(false);
}

/** Generated programs that take PDCABB some seconds. */
export const EXAMPLE_PROGRAMS = {
  knapsack: { title: 'Knapsack: 50 items, 6 capacities', make: (seed = 4) => knapsack(50, 6, seed) },
  cover: { title: 'Vertex cover: 80 vertices', make: (seed = 1) => vertexCover(80, 0.1, seed) },
  depots: { title: 'Depots: 25 sites, 40 customers', make: (seed = 1) => depots(25, 40, seed) },
};
export type ExampleProgram = keyof typeof EXAMPLE_PROGRAMS;

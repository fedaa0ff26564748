import { existsSync } from 'node:fs';
import { DATA, machine } from './lib.js';

const PARTS = ['syntax', 'quality', 'budgets', 'trees', 'solvers', 'programs', 'speed', 'page', 'papers'];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = chosen.find((part) => !PARTS.includes(part));
if (unknown || !existsSync(DATA)) {
  console.error(
    unknown
      ? `There is no benchmark "${unknown}". Choose from ${PARTS.join(', ')}.`
      : 'Set SECATEUR_DATA to the folder of corpora that docs/models.md describes.',
  );
  process.exit(2);
}
console.log(machine());
for (const part of chosen) await (await import(`./${part}.js`)).default();

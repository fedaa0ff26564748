import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { serve } from './serve.js';

const TEXTS = ['The council approved a new plan for the old harbour.', '市政府昨天下午正式宣布了新的计划。'];
const USE = `import { compress } from 'secateur';
const results = await Promise.all(${JSON.stringify(TEXTS)}.map((text) => compress(text, { rate: 0.6, solver: 'pdcabb', workers: 2 })));
const output = results.map(({ text }) => text + '\\n').join('');`;

const run = (folder, command, args, input) =>
  execFileSync(command, args, { cwd: folder, input, stdio: 'pipe' }).toString();

let scratch;
test.beforeAll(() => (scratch = mkdtempSync(join(tmpdir(), 'secateur-'))));
test.afterAll(() => rmSync(scratch, { recursive: true }));
test.setTimeout(240_000);

/** Installs into an empty folder, checks the command and the library there, and returns what they print. */
function install(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run(folder, 'npm', ['install', '--prefer-offline', '--no-audit', source]);
  expect(existsSync(join(folder, 'node_modules/react'))).toBe(false);
  const output = run(folder, 'npx', ['secateur', 'compress', '--lines', '--rate', '0.6'], TEXTS.join('\n'));
  expect(output).toMatch(/^The council approved .{6,30}\n\p{sc=Han}{5,13}。?\n$/u);
  writeFileSync(join(folder, 'use.js'), `${USE}\nprocess.stdout.write(output);`);
  expect(run(folder, 'node', ['use.js'])).toBe(output);
  return { folder, output };
}

test('packed, it works as a command, in Node and in a Vite app', async ({ page }) => {
  const [{ filename }] = JSON.parse(run('.', 'npm', ['pack', '--json', '--silent', '--pack-destination', scratch]));
  const { folder, output } = install('packed', join(scratch, filename));
  writeFileSync(join(folder, 'index.html'), '<script type="module" src="./main.js"></script>');
  writeFileSync(join(folder, 'main.js'), `${USE}\ndocument.body.textContent = output;`);
  run(folder, 'node', [resolve('node_modules/vite/bin/vite.js'), 'build', '--base', './']);
  const site = await serve(join(folder, 'dist'));
  await page.goto(site.url);
  await expect(page.locator('body')).toHaveText(output).finally(site.close);
});

test('it installs from a git URL', () => {
  const repository = join(scratch, 'repository');
  for (const path of ['package.json', 'package-lock.json', 'tsconfig.json', '.gitignore', 'src', 'public'])
    cpSync(path, join(repository, path), { recursive: true });
  const git = (...args) => run(repository, 'git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args]);
  git('init');
  git('add', '.');
  git('commit', '-m', 'test');
  install('cloned', `git+${pathToFileURL(repository)}`);
});

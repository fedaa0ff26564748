import { spawnSync } from 'node:child_process';
import { findBrowser } from './browser.js';

// Debian's package comes first where it can be installed, since it brings the libraries that Chromium needs.
const WAYS = [
  ...(process.getuid?.() === 0 ? ['apt-get update -qq && apt-get install -y -qq chromium fonts-noto-cjk'] : []),
  'npx playwright install --with-deps chromium',
];

for (const command of WAYS) if (!findBrowser()) spawnSync(command, { shell: true, stdio: 'inherit' });
if (!findBrowser()) {
  console.error('No Chromium could be installed. Install one, and put it on the PATH or name it in CHROMIUM.');
  process.exit(1);
}

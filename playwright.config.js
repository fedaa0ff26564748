import { defineConfig } from '@playwright/test';
import { findBrowser } from './e2e/browser.js';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.test.js',
  timeout: 90_000,
  expect: { timeout: 20_000 },
  // The page starts a worker for every core already.
  workers: 1,
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: findBrowser() },
  },
});

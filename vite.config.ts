import react from '@vitejs/plugin-react';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';

/** Both packs have files of the same names, so each built file says its language. */
const assetFileNames = ({ originalFileNames }: { originalFileNames: string[] }) =>
  `assets/${originalFileNames[0]?.match(/models\/(\w+)\//)?.[1].concat('-') ?? ''}[name]-[hash][extname]`;

export default defineConfig({
  base: './',
  // The code names each model file, so they are built as assets, with hashes, and not copied a second time.
  publicDir: false,
  build: { assetsInlineLimit: 0, rolldownOptions: { output: { assetFileNames } } },
  worker: { format: 'es', rolldownOptions: { output: { assetFileNames } } },
  plugins: [
    react(),
    VitePWA({
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ['**/*'],
        // The Chinese pack is kept once it has been needed.
        globIgnores: ['**/zh-*.{bin,rules}'],
        runtimeCaching: [
          {
            urlPattern: /\/assets\/zh-/,
            handler: 'CacheFirst',
            options: { cacheName: 'packs', expiration: { maxEntries: 12 }, matchOptions: { ignoreVary: true } },
          },
        ],
        maximumFileSizeToCacheInBytes: 8e6,
        clientsClaim: true,
        navigateFallback: null,
      },
    }),
  ],
  test: { include: ['src/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000, isolate: false },
});

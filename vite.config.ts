import react from '@vitejs/plugin-react';
import { defaultClientConditions, defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { manifestPath } from './src/models/manifest.ts';
import { ALWAYS_LOADED } from './src/models/registry.ts';
import { SECURITY_HEADERS } from './src/pwa/headers.ts';
import { fingerprint } from './tools/app/fingerprint.ts';
import { gazetteer } from './tools/app/gazetteer.ts';
import { thirdPartyNotices } from './tools/app/notices.ts';
import { staticHost } from './tools/app/static-host.ts';
import { WEB_MANIFEST } from './tools/app/web-manifest.ts';
import { APART_FROM_ENTRY, unimportedEntry } from './tools/app/worker-entries.ts';

// The development server injects inline scripts, which the policy forbids.
const { 'Content-Security-Policy': _policy, ...developmentHeaders } = SECURITY_HEADERS;

// The service worker is bundled after the notices are written, and the fonts come in through CSS.
const notices = thirdPartyNotices([
  'workbox-precaching',
  '@fontsource-variable/inter',
  '@fontsource-variable/literata',
]);
const rolldownOptions = { checks: { bundlerTimings: false } };

export default defineConfig({
  base: './',
  plugins: [
    react(),
    staticHost(),
    // The development server gives workers these plugins, not their own.
    gazetteer(),
    notices.collect(),
    notices.write(),
    VitePWA({
      strategies: 'injectManifest',
      srcDir: 'src/pwa',
      filename: 'sw.ts',
      injectRegister: false,
      includeManifestIcons: false,
      manifest: WEB_MANIFEST,
      injectManifest: {
        rollupFormat: 'iife',
        // Its build would report on standard output, where `npm pack` and the tools print their results.
        buildPlugins: { vite: [{ name: 'quiet', config: () => ({ logLevel: 'warn' }) }] },
        globPatterns: ['**/*'],
        globIgnores: ['models/**', 'assets/ort-*.wasm', '_headers', 'sw.js', 'manifest.webmanifest'],
        maximumFileSizeToCacheInBytes: 8e6,
        // An installed package builds its model after the app, so the revision is that of the model's sources.
        additionalManifestEntries: ['manifest.json', ...ALWAYS_LOADED.map(manifestPath)].map((path) => ({
          url: `models/${path}`,
          revision: fingerprint(['model', 'tools/model']),
        })),
      },
    }),
  ],
  worker: {
    format: 'es',
    // Tesseract's script names these two for when it runs in Node.
    rolldownOptions: {
      ...rolldownOptions,
      external: ['fs', 'crypto'],
      output: { codeSplitting: APART_FROM_ENTRY },
    },
    plugins: () => [notices.collect(), unimportedEntry(), gazetteer()],
  },
  build: { assetsInlineLimit: 0, reportCompressedSize: false, chunkSizeWarningLimit: 1500, rolldownOptions },
  // ONNX Runtime starts its threads from its own script's address, so that script must stay a file apart.
  optimizeDeps: { exclude: ['onnxruntime-web'] },
  resolve: { conditions: ['onnxruntime-web-use-extern-wasm', ...defaultClientConditions] },
  server: { headers: developmentHeaders },
});

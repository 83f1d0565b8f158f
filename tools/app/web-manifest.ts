import type { ManifestOptions } from 'vite-plugin-pwa';

const shortcutIcons = [{ src: 'icons/icon-192.png', sizes: '192x192', type: 'image/png' }];

/** Every address is relative, so that the app can be installed from a sub-path. */
export const WEB_MANIFEST: Partial<ManifestOptions> = {
  name: 'Whenabouts',
  short_name: 'Whenabouts',
  description: 'A private diary that finds a memory from the way you half remember it.',
  start_url: './',
  scope: './',
  display: 'standalone',
  background_color: '#faf7f1',
  theme_color: '#faf7f1',
  categories: ['lifestyle', 'productivity'],
  icons: [
    ...shortcutIcons,
    { src: 'icons/icon-512.png', sizes: '512x512', type: 'image/png' },
    { src: 'icons/maskable-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
  ],
  shortcuts: [
    { name: 'Write', url: 'write', icons: shortcutIcons },
    { name: 'Timeline', url: 'timeline', icons: shortcutIcons },
    { name: 'Calendar', url: 'calendar', icons: shortcutIcons },
  ],
  // By POST, because the text of a GET would be kept in the browser's history.
  share_target: {
    action: 'share',
    method: 'POST',
    enctype: 'multipart/form-data',
    params: { title: 'title', text: 'text', url: 'url' },
  },
};

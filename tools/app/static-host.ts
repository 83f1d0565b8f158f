import type { Plugin } from 'vite';
import { PAGE_POLICY, SECURITY_HEADERS, withBase } from '../../src/pwa/headers.ts';

/** Makes the build work from any folder of any static host, with or without headers. */
export function staticHost(): Plugin {
  return {
    name: 'whenabouts-static-host',
    apply: 'build',

    transformIndexHtml(html) {
      const policy = `<meta http-equiv="Content-Security-Policy" content="${PAGE_POLICY}" />`;
      return withBase(html, './').replace(/<base [^>]*>/, (tag) => `${tag}\n    ${policy}`);
    },

    generateBundle() {
      const lines = Object.entries(SECURITY_HEADERS).map(([name, value]) => `  ${name}: ${value}\n`);
      // Cloudflare Pages and Netlify read this file.
      this.emitFile({ type: 'asset', fileName: '_headers', source: `/*\n${lines.join('')}` });
    },
  };
}

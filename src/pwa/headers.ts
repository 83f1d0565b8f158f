/** No other origin may be reached. CodeMirror and React set styles inline; photos are shown from `blob:` addresses. */
export const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' blob: data:",
  "media-src 'self' blob:",
  "manifest-src 'self'",
  "base-uri 'self'",
  "form-action 'self'",
].join('; ');

/**
 * Sent with every response, by the local server, the service worker or a static host. A worker takes its
 * policy from its own script's response, and WASM threads need the two isolation headers.
 */
export const SECURITY_HEADERS: Readonly<Record<string, string>> = {
  // frame-ancestors is not allowed in the page's <meta> copy of the policy.
  'Content-Security-Policy': `${PAGE_POLICY}; frame-ancestors 'none'`,
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cross-Origin-Resource-Policy': 'same-origin',
  // Named outright, so that the service worker replaces a host's policy that forbids recording.
  'Permissions-Policy': 'microphone=(self), camera=()',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

/** Points the page at the app's folder, so that its relative addresses hold on a route such as `entry/ID`. */
export function withBase(html: string, basePath: string): string {
  return html.replace(/<base href="[^"]*"/, () => `<base href="${basePath}"`);
}

export const FILES = import.meta.glob<string>('/node_modules/pdfjs-dist/wasm/{jbig2,openjpeg}.wasm', {
  query: '?url&inline',
  import: 'default',
  eager: true,
  exhaustive: true,
});

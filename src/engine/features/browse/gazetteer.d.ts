/** Made during the build, by tools/app/gazetteer.ts. */
declare module 'virtual:gazetteer' {
  const text: string;
  export default text;
}

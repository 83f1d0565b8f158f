import type { Plugin, Rolldown } from 'vite';

/** Left alone, the bundler folds what an entry imports into it, and lazy chunks then import the entry. */
export const APART_FROM_ENTRY: Rolldown.CodeSplittingOptions = {
  groups: [{ name: 'endpoint', tags: ['$initial'], test: (id) => !id.endsWith('worker.ts') }],
};

/**
 * Fails a worker's build if any chunk imports its entry. WebKit (2.50) evaluates the entry again when it is
 * imported, so that two engines would answer each call and make each write.
 */
export function unimportedEntry(): Plugin {
  return {
    name: 'unimported-entry',
    generateBundle(_options, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
      for (const { fileName: entry } of chunks.filter((chunk) => chunk.isEntry)) {
        const importers = chunks
          .filter(({ imports, dynamicImports }) => [...imports, ...dynamicImports].includes(entry))
          .map((chunk) => chunk.fileName);
        if (importers.length > 0)
          this.error(`WebKit would run the worker ${entry} twice: ${importers.join(', ')} import it.`);
      }
    },
  };
}

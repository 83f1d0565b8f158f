import { type ComponentType, lazy } from 'react';

/** `lazy` for a named export: `lazyPart(async () => (await import('./Map.tsx')).Map)`. Mount it inside Deferred. */
export function lazyPart<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return lazy(async () => ({ default: await load() }));
}

import type { EngineContext } from '../context.ts';
import { type FactRecord, factsOf } from '../teach/records.ts';

export interface TeachApi {
  facts(): Promise<FactRecord[]>;
}

export function createTeachApi(context: EngineContext): TeachApi {
  return { facts: async () => [...(await factsOf((await context.open()).diary).all()).values()] };
}

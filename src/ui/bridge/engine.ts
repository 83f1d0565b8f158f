import { createEngineClient } from '../../engine/client.ts';
import type { EngineApi } from '../../engine/contract.ts';

const client = createEngineClient();

/** The page's only way to the diary. Expected failures arrive as `DiaryError`s. */
export const engine: EngineApi = client.api;

/** Returns the way to stop listening. */
export const onEngineEvent = client.subscribe;

import { expose } from 'comlink';
import { DiaryError, messageOf } from '../../base/errors.ts';
import { holdLock } from '../../base/locks.ts';
import { createVault } from '../../store/vault.ts';
import { createEngine } from './engine.ts';
import type { EngineEvent } from './events.ts';
import { PARTS, type PartName } from './parts.ts';
import type { EngineEndpoint } from './protocol.ts';

type Part = Record<string, (...args: unknown[]) => unknown>;

let emit: (event: EngineEvent) => void = () => {};
const context = createEngine(createVault(), (event) => emit(event));
const loaded = new Map<string, Promise<object>>();

async function loadPart(name: PartName): Promise<Part> {
  const loading = loaded.get(name) ?? PARTS[name]().then((create) => create(context));
  loaded.set(name, loading);
  try {
    return (await loading) as Part;
  } catch (error) {
    loaded.delete(name);
    throw error;
  }
}

const endpoint: EngineEndpoint = {
  async connect(lifeLock, onEvent) {
    emit = onEvent;
    await holdLock(lifeLock, 'exclusive');
    context.start();
    import('../features/downloads/downloads.ts').then(
      (downloads) => downloads.keepSweepingDownloads(),
      console.error,
    );
  },

  async call(name, method, args) {
    try {
      const part = await loadPart(name as PartName);
      if (!part[method]) throw new Error(`The engine has no method ${name}.${method}.`);
      return { value: await part[method](...args) };
    } catch (error) {
      const isExpected = error instanceof DiaryError;
      if (!isExpected) console.error(error);
      return { error: { code: isExpected ? error.code : null, message: messageOf(error) } };
    }
  },
};

expose(endpoint);

import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';
import { useSlot } from '../kit/slot.ts';
import { appCopy } from './service-worker.ts';

export type Readiness = 'ready' | 'preparing' | 'without-model' | 'unsupported' | 'failed';

/** How much would work with the server stopped. `ready` means all of it, search by meaning included. */
export function useReadiness(): Readiness {
  const { state } = useSlot(appCopy);
  const { data: model } = useEngineQuery({
    key: ['offline', 'model'],
    topics: ['encoder'],
    load: () => engine.encoder.status(),
  });
  if (state !== 'stored') return state === 'storing' ? 'preparing' : state;
  if (model?.phase === 'ready') return model.isStored ? 'ready' : 'without-model';
  return model?.phase === 'failed' ? 'without-model' : 'preparing';
}

import type { ReactNode } from 'react';
import { useEngineCall } from '../bridge/queries.ts';
import { PackOffer } from '../packs/PackOffer.tsx';

/** Offers the packs that could read some of these files, or else of the diary's. */
export function FileOffers({ fileIds }: { fileIds?: string[] }): ReactNode {
  const { data } = useEngineCall('files', 'wantedPacks', [fileIds], { topics: ['memories', 'files'] });
  return data?.map((pack) => <PackOffer key={pack} pack={pack} />);
}

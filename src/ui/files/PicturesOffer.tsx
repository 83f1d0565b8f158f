import type { ReactNode } from 'react';
import { useEngineCall } from '../bridge/queries.ts';
import { PackOffer } from '../packs/PackOffer.tsx';

/** Offers Words in pictures if some of these files, or else of the diary's, are photos or scans that it has not read. */
export function PicturesOffer({ fileIds }: { fileIds?: string[] }): ReactNode {
  const { data } = useEngineCall('files', 'hasUnreadPictures', [fileIds], { topics: ['memories', 'files'] });
  return data && <PackOffer pack="pictures" />;
}

import type { ReactNode } from 'react';
import { Notice } from '../kit/States.tsx';
import { isInstalled } from '../offline/install.ts';

/** Every browser on an iPhone or iPad is Safari inside, and none of them names itself Chrome. */
function isWebKit(): boolean {
  return /AppleWebKit/.test(navigator.userAgent) && !/Chrom(e|ium)\//.test(navigator.userAgent);
}

/** Shown only in a plain Safari tab, where a diary is not safe. */
export function SafariWarning(): ReactNode {
  if (!isWebKit() || isInstalled()) return null;
  return (
    <Notice tone="warning" title="Safari deletes a site’s data after 7 days without a visit">
      Install Whenabouts before you bring your diary in: choose Share, then “Add to Home Screen” or “Add to
      Dock”. The installed app is spared, but it starts empty and cannot see what this tab holds. To move
      entries across, make a backup here and restore it there.
    </Notice>
  );
}

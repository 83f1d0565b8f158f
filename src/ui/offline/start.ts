// Imported first by the page's entry, before anything reads the base address.
import { watchInstallOffer } from './install.ts';
import { startServiceWorker } from './service-worker.ts';
import { claimSharedText } from './shared-text.ts';

// A static host serves the page with a relative base, which would drift as the route changes.
document.querySelector('base')?.setAttribute('href', new URL('./', document.baseURI).pathname);

startServiceWorker();
claimSharedText();
watchInstallOffer();

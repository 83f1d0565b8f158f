// Only its loading matters: see `urgeTakeOver` in ui/offline/service-worker.ts.
self.close();

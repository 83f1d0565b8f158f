import './offline/start.ts';
import './styles/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { router } from './app/router.tsx';
import { rememberScrollPositions } from './app/scroll-memory.ts';
import { applyLastTheme } from './app/theme.ts';
import { queryClient } from './bridge/queries.ts';
import { reportOrderlyExits } from './encoder/orderly-exit.ts';

function start(container: HTMLElement): void {
  applyLastTheme();
  reportOrderlyExits();
  rememberScrollPositions(router);

  createRoot(container).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </StrictMode>,
  );
}

// In a browser that cannot run the app, public/browser-check.js has put a notice in the root's place.
const root = document.getElementById('root');
if (root) start(root);

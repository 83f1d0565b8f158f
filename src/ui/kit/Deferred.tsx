import { type ReactNode, Suspense } from 'react';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { Failed } from './States.tsx';

/** Holds a part whose code loads late, so that the screen neither waits for it nor falls with it. */
export function Deferred({ children }: { children: ReactNode }): ReactNode {
  return (
    <ErrorBoundary
      fallback={(error) => (
        <Failed
          title="Part of this screen could not be shown"
          error={error}
          onRetry={() => location.reload()}
        />
      )}
    >
      <Suspense>{children}</Suspense>
    </ErrorBoundary>
  );
}

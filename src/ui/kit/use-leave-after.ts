import { useRouter } from '@tanstack/react-router';
import { showError } from './toast.tsx';

/** Leaves a screen once the work that empties it is done, unless the user has gone elsewhere meanwhile. */
export function useLeaveAfter(leave: () => unknown): (work: Promise<unknown>) => void {
  const { history } = useRouter();
  return (work) => {
    const { href } = history.location;
    work.then(() => history.location.href === href && leave()).catch(showError);
  };
}

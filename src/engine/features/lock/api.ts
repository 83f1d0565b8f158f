import { createRecoveryKey } from '../../../store/crypto/recovery-key.ts';
import type { LockState, Progress } from '../../../store/types.ts';
import { defineApi } from '../../host/context.ts';
import { withoutDownloads } from '../downloads/downloads.ts';

/** How long a tab may take to save its text before it is locked regardless. */
const CLOSING_LIMIT_MS = 15_000;

/** A `secret` is the passphrase or the recovery key. A wrong one throws `wrong-passphrase`. */
export const createLockApi = defineApi((context) => {
  const { lock } = context.vault;
  let closingTimer: ReturnType<typeof setTimeout> | undefined;

  async function limitClosing(): Promise<void> {
    const isClosing = (await lock.state().catch(() => null)) === 'closing';
    clearTimeout(closingTimer);
    if (isClosing) closingTimer = setTimeout(() => lock.finishLocking(), CLOSING_LIMIT_MS);
  }

  context.vault.onChange(() => {
    context.announce('lock');
    void limitClosing();
  });

  function convert(jobId: string, label: string, work: (progress: Progress) => Promise<void>): Promise<void> {
    return context
      .runJob(jobId, (job) =>
        context.exclusively(() =>
          work({ signal: job.signal, onProgress: (done, total) => job.report({ label, done, total }) }),
        ),
      )
      .finally(() => context.announce('lock'));
  }

  return {
    /** Announced under the topic `lock`. */
    lockState: (): Promise<LockState> => lock.state(),
    unlock: (secret: string): Promise<void> => lock.unlock(secret),
    /** Has every tab save its text, and then call `finishLocking`. */
    lock: async (): Promise<void> => lock.beginLocking(),
    finishLocking: async (): Promise<void> => lock.finishLocking(),
    /** Made apart from its use, so that the user has written it down before anything depends on it. */
    newRecoveryKey: async (): Promise<string> => createRecoveryKey(),
    turnLockOn: (jobId: string, passphrase: string, recoveryKey: string): Promise<void> =>
      withoutDownloads(() =>
        convert(jobId, 'Encrypting your diary', (progress) => lock.turnOn(passphrase, recoveryKey, progress)),
      ),
    turnLockOff: (jobId: string, secret: string): Promise<void> =>
      convert(jobId, 'Decrypting your diary', (progress) => lock.turnOff(secret, progress)),
    changePassphrase: (secret: string, passphrase: string) => lock.changePassphrase(secret, passphrase),
    changeRecoveryKey: (secret: string, recoveryKey: string) => lock.changeRecoveryKey(secret, recoveryKey),
    eraseEverything: () => withoutDownloads(() => context.exclusively(() => context.vault.erase())),
  };
});

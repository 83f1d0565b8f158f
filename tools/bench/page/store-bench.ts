import { createRecoveryKey } from '../../../src/store/crypto/recovery-key.ts';
import { createVault } from '../../../src/store/vault.ts';
import { timeMs } from '../statistics.ts';
import { fill } from './fill.ts';
import { offer } from './offer.ts';

const PASSPHRASE = 'a passphrase for the benchmark';
const vault = createVault();

/** The app's store with no engine over it. Once unlocked, it hands the key to new tabs as any tab does. */
export const storeBench = offer({
  fill: async () => fill(await vault.stores()),
  turnLockOn: () => timeMs(() => vault.lock.turnOn(PASSPHRASE, createRecoveryKey())),
  unlock: () => timeMs(() => vault.lock.unlock(PASSPHRASE)),
});

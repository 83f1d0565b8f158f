import type { Settings } from '../../../diary/settings.ts';
import type { EngineContext } from '../../host/context.ts';
import { writeSettings } from './settings.ts';

export interface SettingsApi {
  get(): Promise<Settings>;
  update(change: Partial<Settings>): Promise<Settings>;
}

export function createSettingsApi(context: EngineContext): SettingsApi {
  return {
    get: async () => (await context.open()).settings(),

    async update(change) {
      const settings = await writeSettings((await context.open()).diary, change);
      context.announce('settings');
      return settings;
    },
  };
}

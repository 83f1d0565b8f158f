import type { Settings } from '../../../diary/settings.ts';
import { defineApi } from '../../host/context.ts';
import { writeSettings } from './settings.ts';

export const createSettingsApi = defineApi((context) => ({
  get: async (): Promise<Settings> => (await context.open()).settings(),
  update: async (change: Partial<Settings>) => writeSettings((await context.open()).diary, change),
}));

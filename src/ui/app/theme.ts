import { useEffect } from 'react';
import { useSettings } from '../bridge/use-settings.ts';
import { recall, remember } from '../kit/web-storage.ts';

const THEME_KEY = 'whenabouts-theme';

function colourBrowserBar(): void {
  const paper = getComputedStyle(document.documentElement).backgroundColor;
  document.querySelector('meta[name=theme-color]')?.setAttribute('content', paper);
}

function applyTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  colourBrowserBar();
}

/** The setting lives in the diary, which is slow to open and may be locked, so a copy is kept outside it. */
export function applyLastTheme(): void {
  applyTheme(recall('localStorage', THEME_KEY) ?? 'system');
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', colourBrowserBar);
}

export function useTheme(): void {
  const { settings, isLoaded } = useSettings();
  useEffect(() => {
    if (!isLoaded) return;
    applyTheme(settings.theme);
    remember('localStorage', THEME_KEY, settings.theme === 'system' ? null : settings.theme);
  }, [settings.theme, isLoaded]);
}

import { createInstance } from 'i18next';
import type { Settings } from '../settings.ts';
import { en } from './en/index.ts';
import { zh } from './zh/index.ts';

declare module 'i18next' {
  interface CustomTypeOptions {
    enableSelector: false;
    resources: { translation: typeof en };
  }
}

export type Language = 'en' | 'zh';

const translator = createInstance();
void translator.init({
  lng: 'en',
  resources: { en: { translation: en }, zh: { translation: zh } },
  initAsync: false,
  // React and native menus both treat the result as plain text.
  interpolation: { escapeValue: false },
});

export const { t } = translator;

export function currentLanguage(): Language {
  return translator.language === 'zh' ? 'zh' : 'en';
}

export function setLanguage(setting: Settings['language'], systemLocale: string): Language {
  const wanted = setting === 'system' ? systemLocale : setting;
  const language = wanted.startsWith('zh') ? 'zh' : 'en';
  if (language !== translator.language) void translator.changeLanguage(language);
  return language;
}

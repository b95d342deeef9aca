import type { JSX } from 'preact';
import { LANGUAGE_NAMES, LANGUAGES } from '../../games/kit/languages.ts';
import { THEMES } from '../../games/kit/themes.ts';
import { Masthead } from '../../module/views/masthead.tsx';
import { useVisit } from '../../module/views/visit.ts';

export function SettingsView({ isOn }: { isOn: boolean }): JSX.Element {
  const { t, language, theme } = useVisit();
  return (
    <>
      <Masthead title={t('settings.title')} />
      <form method="POST" action="/modules" class={isOn ? 'og-panel' : 'og-notice'}>
        <p>{isOn ? t('settings.isOn') : t('settings.isOff')}</p>
        <input type="hidden" name="gamesMod" value={isOn ? 'off' : 'on'} />
        <div class="og-actions">
          <button type="submit" class={isOn ? undefined : 'og-primary'}>
            {isOn ? t('settings.switchOff') : t('settings.switchOn')}
          </button>
        </div>
      </form>
      <section class="og-panel">
        <form method="POST" action="/modules" class="og-form">
          <label for="language">{t('settings.language')}</label>
          <select id="language" name="language">
            {LANGUAGES.map((code) => (
              <option key={code} value={code} lang={code} selected={code === language}>
                {LANGUAGE_NAMES[code]}
              </option>
            ))}
          </select>
          <label for="theme">{t('settings.theme')}</label>
          <select id="theme" name="theme">
            {THEMES.map((name) => (
              <option key={name} value={name} selected={name === theme}>
                {t(`theme.${name}`)}
              </option>
            ))}
          </select>
          <button type="submit" class="og-primary">
            {t('save')}
          </button>
        </form>
      </section>
    </>
  );
}

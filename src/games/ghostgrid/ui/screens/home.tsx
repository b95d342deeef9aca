import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useFocusOn } from '../../../kit/focus.ts';
import { STAGES } from '../../campaign/campaign.ts';
import { isSameCampaign, todaysCampaign } from '../links.ts';
import { RulesHelp } from '../play/help.tsx';
import { campaignSaves } from '../saves.ts';
import { t } from '../text.ts';
import { Chase } from './chase.tsx';

export type Mode = 'lesson' | 'campaign' | 'daily' | 'free';

export function Home({ taught, onOpen }: { taught: boolean; onOpen(mode: Mode): void }): JSX.Element {
  const heading = useFocusOn<HTMLHeadingElement>(null);
  const begun = useMemo(() => {
    const daily = campaignSaves.daily.peek();
    return {
      campaign: campaignSaves.campaign.peek()?.games.length,
      daily: isSameCampaign(todaysCampaign(), daily) ? daily?.games.length : undefined,
    } as Partial<Record<Mode, number>>;
  }, []);
  const modes: Mode[] =
    taught || begun.campaign
      ? ['campaign', 'daily', 'free', 'lesson']
      : ['lesson', 'campaign', 'daily', 'free'];
  return (
    <div class="lobby">
      <div class="hero">
        <Chase />
        <h2 ref={heading} tabIndex={-1}>
          {t('home.tagline')}
        </h2>
      </div>
      <nav>
        {modes.map((mode, index) => {
          const number = begun[mode];
          return (
            <button
              key={mode}
              type="button"
              class={index === 0 ? 'primary' : ''}
              onClick={() => onOpen(mode)}
            >
              <b>{t(`mode.${mode}`)}</b>{' '}
              <small>
                {number ? t('campaign.game', { number, games: STAGES.length }) : t(`home.${mode}`)}
              </small>
            </button>
          );
        })}
      </nav>
      <RulesHelp />
    </div>
  );
}

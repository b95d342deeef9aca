import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Campaign, CampaignSettings } from '../campaign/campaign.ts';
import { Lesson } from './lesson/lesson.tsx';
import { forgetLink, isSameCampaign, linkedCampaign, linkedReplay, todaysCampaign } from './links.ts';
import { campaignSaves, type Progress, progressSave } from './saves.ts';
import { CampaignMode } from './screens/campaign-mode.tsx';
import { FreePlay } from './screens/free-play.tsx';
import { Home, type Mode } from './screens/home.tsx';
import { ReplayMode } from './screens/replay-mode.tsx';

interface Place {
  mode?: Mode;
  playing?: boolean;
  step?: number;
  offer?: CampaignSettings;
  replay?: Campaign;
}

function offerOf({ seed, difficulty }: CampaignSettings): Place {
  const offer = { seed, difficulty };
  return { mode: isSameCampaign(offer, todaysCampaign()) ? 'daily' : 'campaign', offer };
}

/** Where a link leads, or else where the player was. */
function firstPlace({ playing, step }: Progress): Place {
  const replay = linkedReplay();
  if (replay) return { replay };
  const offer = linkedCampaign();
  if (!offer) return step === undefined ? { mode: playing, playing: true } : { mode: 'lesson', step };
  // Reloading the page around the frame brings the link back, in the middle of its own campaign.
  const resumes = playing && playing !== 'free' && isSameCampaign(offer, campaignSaves[playing].peek());
  return resumes ? { mode: playing, playing: true } : offerOf(offer);
}

export function App(): JSX.Element {
  const [progress, setProgress] = useState((): Progress => progressSave.load() ?? {});
  const [place, setPlace] = useState(() => firstPlace(progress));
  const { mode, playing = false, step = 0, offer, replay } = place;

  const go = (next: Place, taught = progress.taught): void => {
    const kept = {
      taught,
      step: next.step,
      playing: next.playing && next.mode !== 'lesson' ? next.mode : undefined,
    };
    progressSave.store(kept);
    setProgress(kept);
    setPlace(next);
    forgetLink();
  };

  useEffect(() => {
    const follow = (): void => {
      const linked = linkedReplay();
      if (linked) setPlace({ replay: linked });
    };
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);

  const onExit = (): void => go({});
  const shared = { playing, onExit, onPlaying: (now: boolean): void => go({ mode, playing: now }) };
  if (replay)
    return <ReplayMode key={replay} campaign={replay} onTry={() => go(offerOf(replay))} onExit={onExit} />;
  if (mode === 'lesson') {
    return (
      <Lesson
        key={step}
        index={step}
        onStep={(next) => go({ mode, step: next })}
        onDone={() => go({ mode: 'campaign' }, true)}
        onExit={onExit}
      />
    );
  }
  if (mode === 'free') return <FreePlay {...shared} />;
  if (mode) {
    return (
      <CampaignMode key={mode} slot={mode} offer={mode === 'daily' ? todaysCampaign() : offer} {...shared} />
    );
  }
  return <Home taught={progress.taught ?? false} onOpen={(opened) => go({ mode: opened })} />;
}

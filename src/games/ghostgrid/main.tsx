import { mountGame } from '../kit/page.tsx';
import { App } from './ui/app.tsx';
import './ui/styles/index.css';
import { t } from './ui/text.ts';

mountGame(<App />, { language: t.language, sounds: true });

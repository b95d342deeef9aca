import { mountGame } from '../kit/page.tsx';
import { Phone } from './party/phone/phone.tsx';
import { t } from './ui/text.ts';

mountGame(<Phone />, { language: t.language, sounds: true });

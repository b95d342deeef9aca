import type { JSX } from 'preact';
import { deriveSeed } from '../../../kit/random.ts';
import { BOTS } from '../../bots/cast.ts';
import { aliasKey } from '../../rules/alias.ts';

/** The left ear of each animal. The right one is its mirror image. */
const EARS = [
  'M11 15a7 7 0 1 1 0 .1',
  'M14 25 11 4l17 11z',
  'M21 14Q3 12 4 37q10 6 13-10z',
  'M20 18Q11-2 20-5q10 2 9 21z',
  'M18 21Q3 19 6 2q5 10 18 12z',
  'M3 14a10 10 0 1 1 0 .1',
  'M24 16 18 5a4.5 4.5 0 1 1 4-2l7 11z',
  'M4 31a6 6 0 1 1 0 .1',
];

const EXTRAS = [
  <path key="fringe" d="M25 15q0-7 4-8l2 4q2-7 7-7-1 6 1 11" />,
  <path key="monocle" d="M33 29a7 7 0 1 1 0 .1M47 30q4 12 0 22" fill="none" stroke="#8a5d00" />,
  <path key="glasses" d="M17 24h13v11H17zM34 24h13v11H34zM30 28h4" fill="#fff4" />,
  <path key="hat" d="M19 15h26v-3h-5V0H24v12h-5z" fill="#463a52" />,
  <path key="moustache" d="M32 37q-5 6-12 0 7 1 12-2 5 3 12 2-7 6-12 0" fill="#463a52" />,
];

/** The brows, then the mouth. */
const MOODS = {
  calm: ['M21 21q3-2 6 0M37 21q3-2 6 0', 'M28 41q4 3 8 0'],
  worried: ['M20 22l7-3M44 22l-7-3', 'M26 43l3-2 3 2 3-2 3 2'],
  angry: ['M19 20l10 5M45 20l-10 5', 'M27 44q5-5 10 0'],
  smug: ['M20 24h8M36 20q4-4 8 0', 'M27 42q7 2 11-3'],
  happy: ['M21 20q3-3 6 0M37 20q3-3 6 0', 'M26 40h12q-1 6-6 6t-6-6'],
};
export type Mood = keyof typeof MOODS;

/** The alias alone decides the animal, so a player looks the same on every device and in every game. */
export function Face({ alias, mood = 'calm' }: { alias: string; mood?: Mood }): JSX.Element {
  const bot = BOTS.findIndex((character) => character.alias === alias);
  const look = bot < 0 ? deriveSeed(aliasKey(alias)) : bot;
  const hue = (look * 157 + 30) % 360;
  const ear = EARS[look % EARS.length];
  return (
    <svg class={`face ${mood}`} viewBox="0 -6 64 70" aria-hidden="true" fill={`hsl(${hue} 70% 70%)`}>
      <path d="M9 65q1-19 23-19t23 19" fill={`hsl(${hue + 160} 35% 42%)`} />
      <path d="M25 48l7 14 7-14" fill="#fff" />
      <g class="head">
        <path d={ear} />
        <path d={ear} transform="matrix(-1 0 0 1 64 0)" />
        <ellipse cx="32" cy="31" rx="21" ry="19" />
        <ellipse cx="32" cy="40" rx="11" ry="8" fill="#fff9" stroke="none" />
        <path d="M19 29a5 5 0 1 1 0 .1M35 29a5 5 0 1 1 0 .1" fill="#fff" stroke="none" />
        <path d="M24.5 29v1M39.5 29v1" stroke-width="4.5" />
        <path d="M31 35h2" stroke-width="3.5" />
        <path d={MOODS[mood].join('')} fill="none" />
        {mood === 'worried' && <path d="M53 15q-6 9 0 9t0-9" fill="#9df" stroke-width="1" />}
        {EXTRAS[look % EXTRAS.length]}
      </g>
    </svg>
  );
}

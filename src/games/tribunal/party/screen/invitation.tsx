import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { encode } from 'uqr';
import { partyText } from '../text.ts';

const LOOPBACK = /^http:\/\/(?:127\.|localhost:|\[::1\])/;

/** The address that the host chose lasts as long as the page. */
let lastChosen = '';

/** The summons: a QR code, and the same in words. */
export function Invitation({ code, joinUrls }: { code: string; joinUrls: string[] }): JSX.Element {
  const [chosen, setChosen] = useState(lastChosen);
  const url = joinUrls.find((candidate) => addressOf(candidate) === chosen) ?? joinUrls[0] ?? '';
  const choose = (address: string): void => {
    lastChosen = address;
    setChosen(address);
  };
  return (
    <div class="invitation">
      {LOOPBACK.test(url) && <small role="alert">{partyText('noNetwork')}</small>}
      <div class="summons paper">
        <b>{partyText('scan')}</b>
        <Qr text={url} />
        <p>
          <small>{partyText('orOpen')}</small>
          <b dir="ltr">{addressOf(url)}</b>
          <b class="code">{code}</b>
        </p>
      </div>
      {joinUrls.length > 1 && (
        <label class="field">
          <small>{partyText('network')}</small>
          <select
            name="address"
            dir="ltr"
            value={addressOf(url)}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {joinUrls.map(addressOf).map((address) => (
              <option key={address}>{address}</option>
            ))}
          </select>
        </label>
      )}
    </div>
  );
}

function addressOf(url: string): string {
  return url.split('/')[2] ?? '';
}

/** Black on white in every theme, inside the margin that scanners need. */
function Qr({ text }: { text: string }): JSX.Element {
  const { size, data } = useMemo(() => encode(text, { ecc: 'M', border: 4 }), [text]);
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={text}>
      <path d={squares.join('')} />
    </svg>
  );
}

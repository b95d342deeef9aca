import type { JSX } from 'preact';

/** A name plate. Its styles are told the alias's length, to shrink the letters before they break or cut it. */
export function Plate({ alias }: { alias: string }): JSX.Element {
  const longestWord = Math.max(...alias.split(/[\s-]/).map(({ length }) => length));
  return (
    <bdi class="plate" style={{ '--letters': alias.length, '--word': longestWord }}>
      {alias}
    </bdi>
  );
}

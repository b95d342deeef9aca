const svg = (content: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 220">${content}</svg>\n`;

/** A die, for a game that brings no icon. */
export const DEFAULT_ICON: string = svg(
  '<g fill="#888"><rect x="140" y="50" width="120" height="120" rx="22" fill="none" stroke="#888" stroke-width="8"/>' +
    '<circle cx="172" cy="82" r="11"/><circle cx="200" cy="110" r="11"/><circle cx="228" cy="138" r="11"/></g>',
);

/** A square icon in the middle of a thumbnail. */
export function thumbnailOf(kind: string, icon: Buffer): string {
  return svg(
    `<image x="110" y="20" width="180" height="180" href="data:image/${kind};base64,${icon.toString('base64')}"/>`,
  );
}

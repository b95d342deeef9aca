export const THEMES = ['dark', 'clear', 'matrix', 'purple'] as const;
export type Theme = (typeof THEMES)[number];

/** The theme that a name such as Oasis's `Matrix-SNH` stands for. Any other, OasisMobile too, is dark. */
export function pickTheme(name: string | null | undefined): Theme {
  return THEMES.find((theme) => name?.toLowerCase().startsWith(theme)) ?? 'dark';
}

// A second tap falls where the first did, however late it comes. So each new action bar is laid out with no button
// there, and it stays that way for as long as it has the same buttons. layout.css draws the layouts.

import { areaOf, CLEAR_PX, clearance, pressedArea } from '../../../kit/second-press.ts';

/** Besides the usual one, in the order of preference. */
const LAYOUTS = ['end', 'start', 'raised'];
/** Outside the bar, these act for good without asking. They move aside, or else the bar grows over the press. */
const FINAL_CONTROLS = '[name="applaud"], [name="withdrawCase"], #scoreSubmit button';

/** Gives the bar the first layout that is clear of the last press, or else the clearest. */
export function layOutBar(bar: HTMLElement): void {
  const [press, screen] = [pressedArea(), bar.closest('.screen')];
  bar.dataset.layout = 'usual';
  screen?.removeAttribute('data-aside');
  if (!press || !screen) return;

  const buttons = [...bar.querySelectorAll('button')];
  const usualHeight = bar.offsetHeight;
  const fitsItsRow = (): boolean => {
    const { left, right } = areaOf(buttons);
    const isWhole = buttons.every(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth);
    return isWhole && left >= 0 && right <= innerWidth && bar.offsetHeight <= usualHeight + CLEAR_PX / 2;
  };
  const inUse = buttons.filter(({ disabled }) => !disabled);
  let best = { layout: 'usual', gap: clearance(inUse) };
  for (const layout of LAYOUTS) {
    if (best.gap === CLEAR_PX) break;
    bar.dataset.layout = layout;
    const gap = clearance(inUse);
    if (gap > best.gap && (layout === 'raised' || fitsItsRow())) best = { layout, gap };
  }
  bar.dataset.layout = best.layout;

  const isExposed = (): boolean =>
    press.top < bar.getBoundingClientRect().top &&
    clearance(screen.querySelectorAll(FINAL_CONTROLS)) < CLEAR_PX;
  if (!isExposed()) return;
  screen.setAttribute('data-aside', 'moved');
  if (isExposed()) screen.setAttribute('data-aside', 'covered');
}

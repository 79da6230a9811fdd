// The stage in Chromium, judged by its pixels.
import { Bridge } from './bridge.js';
import { pixelsOf } from './browser.js';
import { boxOf, colourAt, picture } from './obs.js';
import { until } from './wait.js';

export const STILL = '[life]\nenabled = false\n';
export const PICTURES = '[stage]\n[pictures]\nfolder = "art"\n';

/** A running bridge whose folder `art` holds `pictures`: colours or contents by file name. */
export async function stageBridge(t, settings, pictures = {}, options = {}) {
  const bridge = await Bridge.create(t, { settings, ...options });
  for (const [name, look] of Object.entries(pictures)) {
    bridge.write(`art/${name}`, typeof look === 'string' ? picture(look) : look);
  }
  return bridge.start();
}

export async function untilColour(page, colour, point) {
  const probe = async () => colourAt(await pixelsOf(page), point) === colour;
  await until(`the page to be ${colour}`, probe);
}

/** Waits until the box around all that is drawn is as wanted, and returns it. */
export function untilDrawn(page, isWanted = (box) => box.right > 0) {
  return until(`the page to be drawn so that ${isWanted}`, async () => {
    const box = boxOf(await pixelsOf(page));
    return isWanted(box) && box;
  });
}

/** Until then, its edges are too faint to be measured. */
export function untilFadedIn(page) {
  const opacity = () => getComputedStyle(document.querySelector('#avatar')).opacity;
  return until('the stage to fade in', async () => (await page.evaluate(opacity)) === '1');
}

export const untilBlank = (page) => untilDrawn(page, (box) => box.right === 0);

export function untilRows(page, rows) {
  const probe = async () => (await page.locator('.row').allTextContents()).join('\n') === rows;
  return until(`the rows ${JSON.stringify(rows)}`, probe);
}

// The panel in Chromium, driven as a user would: by what its controls are called.
import fs from 'node:fs';
import { after } from 'node:test';
import { launchBrowser, openPage } from './browser.js';
import { until } from './wait.js';

const browser = await launchBrowser({ hasWebGl: false });
after(() => browser.close());

/** Opens it as the `panel` command does, unless `token` is null, and goes to `tab`. */
export async function openPanel(t, bridge, { tab, token = bridge.token, ...options } = {}) {
  const address = `${bridge.url}/${token === null ? '' : `#token=${token}`}`;
  let isSubscribed = false;
  const listen = (socket) => {
    if (new URL(socket.url()).pathname === '/api') socket.once('framereceived', () => (isSubscribed = true));
  };
  const page = await openPage(t, browser, address, {
    viewport: { width: 900, height: 700 },
    prepare: (blank) => blank.on('websocket', listen),
    ...options,
  });
  // Until then it would miss events.
  await until('the panel to subscribe', () => isSubscribed);
  if (tab) await goTo(page, tab);
  return page;
}

export const goTo = (page, name) => page.getByRole('link', { name, exact: true }).click();
export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
export const card = (page, name) => page.getByRole('region', { name, exact: true });
export const untilShown = (scope, text) =>
  scope.getByText(text).locator('visible=true').first().waitFor();
export const savedText = (bridge) => fs.readFileSync(bridge.settingsPath, 'utf8');

// Real Chromium, for the pages.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { until } from './wait.js';

const HUNG_UP = /ERR_(CONNECTION_|SOCKET_NOT_CONNECTED|EMPTY_RESPONSE|CONTENT_LENGTH_MISMATCH)/;
const FAILED_IMPORT = /Failed to fetch dynamically imported module/;

/** Without WebGL, it draws several times faster. */
export function launchBrowser({ hasWebGl = true } = {}) {
  const webGl = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
  const search = 'command -v chromium || command -v chromium-browser || command -v google-chrome';
  return chromium.launch({
    executablePath: execFileSync('sh', ['-c', search], { encoding: 'utf8' }).trim(),
    args: ['--disable-quic', ...(hasWebGl ? webGl : ['--disable-gpu'])],
  });
}

/**
 * A page that closes with test `t`, and fails it by throwing or by asking another site.
 * `prepare` is given it before it loads.
 */
export async function openPage(t, browser, url, { prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 640, height: 480 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack || error.message));
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin && /^http/.test(request.url())) {
      faults.push(`asked for ${request.url()}`);
    }
  });
  // The bridge stops before the page closes, perhaps while that is still fetching a figure's code.
  let isCutOff = false;
  page.on('requestfailed', (request) => {
    isCutOff ||= request.resourceType() === 'script' && HUNG_UP.test(request.failure().errorText);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults.filter((fault) => !(isCutOff && FAILED_IMPORT.test(fault))), []);
  });
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** Null when Chromium has no frame to give yet, as can happen just after a page opens. */
async function screenshotOf(page) {
  try {
    return await page.screenshot({ omitBackground: true });
  } catch (error) {
    if (error.message.includes('Unable to capture screenshot')) return null;
    throw error;
  }
}

/** What the page shows, with its transparency, as { width, height, data }. */
export async function pixelsOf(page) {
  return PNG.sync.read(await until('Chromium to give a screenshot', () => screenshotOf(page)));
}

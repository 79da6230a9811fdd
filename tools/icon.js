// Makes the Windows program's icon from the panel's:  node tools/icon.js
// Needs Debian's chromium.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { chromium } from 'playwright-core';

const SOURCE = new URL('../web/panel/icon.svg', import.meta.url);
const ICON = new URL('../packaging/windows/icon.ico', import.meta.url);
const SIZES = [16, 24, 32, 48, 64, 256];

/** An icon file is a table of its pictures, and then the pictures. @param {Buffer[]} pngs */
function pack(pngs) {
  const table = Buffer.alloc(6 + 16 * pngs.length);
  table.writeUInt16LE(1, 2);
  table.writeUInt16LE(pngs.length, 4);
  let offset = table.length;
  pngs.forEach((png, index) => {
    const row = table.subarray(6 + 16 * index);
    row.fill(SIZES[index] % 256, 0, 2); // width and height
    row.writeUInt16LE(1, 4); // planes
    row.writeUInt16LE(32, 6); // bits per pixel
    row.writeUInt32LE(png.length, 8);
    row.writeUInt32LE(offset, 12);
    offset += png.length;
  });
  return Buffer.concat([table, ...pngs]);
}

const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
await page.goto(SOURCE.href);
const pngs = [];
for (const size of SIZES) {
  await page.setViewportSize({ width: size, height: size });
  pngs.push(await page.screenshot({ omitBackground: true }));
}
await browser.close();
fs.writeFileSync(ICON, pack(pngs));

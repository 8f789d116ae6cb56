// Finds and starts the browsers that tests and the benchmark use.
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { findOnPath } from '../lib/system.mjs';

const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
const MAC_FIREFOX = '/Applications/Firefox.app/Contents/MacOS/firefox';
const WINDOWS_CHROME = 'C:/Program Files/Google/Chrome/Application/chrome.exe';
const WINDOWS_FIREFOX = 'C:/Program Files/Mozilla Firefox/firefox.exe';

export const NO_CHROMIUM =
  'no Chromium: put it on PATH, set TICKLOOM_CHROMIUM, or run `npx playwright-core install chromium`';
export const NO_FIREFOX = 'no Firefox: put it on PATH or set TICKLOOM_FIREFOX';

/**
 * @param {string | undefined} setting
 * @param {string[]} names
 * @param {string[]} places
 */
function findBrowser(setting, names, places) {
  return setting || (names.map(findOnPath).find(Boolean) ?? places.find((place) => existsSync(place)));
}

export function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  const places = [MAC_CHROME, WINDOWS_CHROME, chromium.executablePath()];
  return findBrowser(process.env.TICKLOOM_CHROMIUM, names, places);
}

export function findFirefox() {
  return findBrowser(
    process.env.TICKLOOM_FIREFOX,
    ['firefox-esr', 'firefox'],
    [MAC_FIREFOX, WINDOWS_FIREFOX],
  );
}

/** Playwright itself turns off background networking, updates and sync. @param {string[]} [args] */
export function launchChromium(args = []) {
  return chromium.launch({ executablePath: findChromium(), args: ['--disable-quic', ...args] });
}

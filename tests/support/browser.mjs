import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** The full path of the first of these programs that is installed. */
export function findProgram(...names) {
  const script = 'for name; do command -v "$name" && break; done';
  return execFileSync('sh', ['-c', script, 'sh', ...names], { encoding: 'utf8' }).trim();
}

const unwantedFeatures = [
  // Every window would load these two pages, which take longer than most tests' own work.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // This list replaces Playwright's, so those of its own that matter here stand again.
  'HttpsUpgrades',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'AimEnabled',
  'PaintHolding',
];

export function launchChromium(args = []) {
  return chromium.launch({
    executablePath: findProgram(process.env.CHROMIUM ?? 'chromium', 'google-chrome'),
    args: [
      '--disable-gpu',
      '--disable-quic',
      `--disable-features=${unwantedFeatures.join()}`,
      ...args,
    ],
  });
}

// `npm test`, and with `--slow`, `npm run test:slow`. Runs every check, whatever fails on the way, and ends with one
// line of totals. Other words choose test files by name, and `--no-build` reuses the last build for Chrome.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findFirefox } from './find-browser.js';
import { build, prepare } from './prepare.js';
import { root, runTool, runToolInSpareTime, stop } from './run.js';

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: { slow: { type: 'boolean' }, 'no-build': { type: 'boolean' } },
    });
  } catch (error) {
    return stop(error.message);
  }
}

const { values: flags, positionals: filters } = readArguments();

await prepare({ reuseBuild: flags['no-build'] });
if (flags.slow) build('firefox');

const report = join(root, '.output', 'test-report.json');
const totals = { passed: 0, failed: 0, skipped: 0 };

function suite(title, tool, read) {
  console.log(`\n${title}`);
  rmSync(report, { force: true });
  const succeeded = runTool(...tool);
  const counts = existsSync(report)
    ? read(JSON.parse(readFileSync(report, 'utf8')))
    : { passed: 0, failed: 0, skipped: 0 };
  // A runner can fail with no failed test, as when a file does not load.
  if (!succeeded) counts.failed ||= 1;
  for (const name of Object.keys(totals)) totals[name] += counts[name];
}

function unitTests() {
  const args = ['run', '--reporter=default', '--reporter=json', `--outputFile=${report}`];
  if (filters.length) args.push('--passWithNoTests', ...filters);
  suite('Unit tests', ['vitest', 'vitest', args], (result) => ({
    passed: result.numPassedTests,
    failed: result.numFailedTests,
    skipped: result.numPendingTests,
  }));
}

function browserTests() {
  const args = ['test', '--reporter=list,json', flags.slow ? '--grep=@slow' : '--grep-invert=@slow'];
  // The slow tests mostly wait, for a throttled upload or a timeout.
  if (flags.slow) args.push('--workers=3');
  if (filters.length) args.push('--pass-with-no-tests', ...filters);
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: report };
  suite('Browser tests', ['@playwright/test', 'playwright', args, { env }], ({ stats }) => ({
    passed: stats.expected,
    failed: stats.unexpected + stats.flaky,
    skipped: stats.skipped,
  }));
}

const startSourceChecks = () => ({
  Lint: runToolInSpareTime('oxlint', 'oxlint', ['--deny-warnings']),
  Format: runToolInSpareTime('prettier', 'prettier', ['--check', '.']),
  Types: runToolInSpareTime('typescript', 'tsc', ['--noEmit']),
  'Dead code': runToolInSpareTime('knip', 'knip', []),
});

const startPackageChecks = () => ({
  'Firefox package': runToolInSpareTime(
    'web-ext',
    'web-ext',
    ['lint', '--source-dir=.output/firefox-mv3', '--self-hosted'],
    { env: { ...process.env, NO_UPDATE_NOTIFIER: '1' } },
  ),
});

if (!flags.slow) unitTests();
// These run while the browser tests wait.
const checks = flags.slow ? startPackageChecks() : startSourceChecks();
browserTests();

// A filter may match nothing in one runner, but a mistyped one must not pass.
if (filters.length && Object.values(totals).every((count) => count === 0)) {
  console.log(`\nNo test matches ${filters.join(' or ')}.`);
  totals.failed += 1;
}

for (const [title, check] of Object.entries(checks)) {
  const { succeeded, output } = await check;
  console.log(`\n${title}: ${succeeded ? 'passed' : 'failed'}\n${output}`.trimEnd());
  totals[succeeded ? 'passed' : 'failed'] += 1;
}

if (flags.slow && !findFirefox())
  console.log('\nFirefox was not found, so its tests were skipped. Install Firefox ESR, or set LOUPE_FIREFOX.');
if (totals.skipped)
  console.log(
    `\n${totals.skipped} skipped: they need ../shared, Firefox, Xvfb and xdotool, or LOUPE_SYSTEM_POLICY=1 as root.`,
  );
console.log(`\n${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed ? 1 : 0;

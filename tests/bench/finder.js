// Prints the finder's size, exactness and speed. docs/performance.md explains the method.
import { execFileSync } from 'node:child_process';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { batches } from '../unit/finder/cases/load.js';
import { bundleFinder } from './finder-bundle.js';
import { AWKWARD_UNITS, CELLS } from './finder-inputs.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const yardstick = join(root, '../shared/finder');
const peer = join(yardstick, 'peer-ioc-extractor.mjs');
const bundle = await bundleFinder();
const { findIndicators } = await import(pathToFileURL(bundle));

const run = (script, ...args) =>
  JSON.parse(
    execFileSync(process.execPath, [join(yardstick, script), ...args, '--json'], { cwd: root, encoding: 'utf8' }),
  );
const rounded = (value) => (typeof value === 'number' ? String(Number(value.toPrecision(3))) : (value ?? '-'));

function printTable(header, rows) {
  console.log();
  for (const [first, ...cells] of [header, ...rows]) {
    console.log(first.padEnd(34) + cells.map((cell) => rounded(cell).padStart(14)).join(''));
  }
}

function medianMs(work, rounds) {
  const times = Array.from({ length: rounds }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return times.toSorted((a, b) => a - b)[rounds >> 1];
}

function printScores() {
  const scores = Object.entries(batches).map(([name, cases]) => {
    const file = join(dirname(bundle), `${name}.jsonl`);
    writeFileSync(file, cases.map((each) => JSON.stringify(each)).join('\n'));
    return { name, ours: run('score.mjs', bundle, file), theirs: run('score.mjs', peer, file) };
  });
  printTable(
    ['Model-labelled cases', 'passed', 'strict F1', 'value F1', 'peer value F1'],
    scores.map(({ name, ours: { cases, strict, valueOnly }, theirs }) => [
      name,
      `${cases.passed}/${cases.total}`,
      ...[strict, valueOnly, theirs.valueOnly].map(({ f1 }) => f1.toFixed(3)),
    ]),
  );
  console.log('The rules have seen these cases. docs/performance.md has the scores at first sight.');
  const row = (name, { real, benignNoise }) => [
    name,
    `${real.found}/${real.total}`,
    real.recall.toFixed(4),
    benignNoise,
  ];
  printTable(
    ['Real text', 'found', 'recall', 'benign finds'],
    [row('finder', scores[0].ours), row('ioc-extractor', scores[0].theirs)],
  );
}

function printSpeed() {
  const { real, worstCase } = run('bench.mjs', bundle, peer);
  printTable(
    ['Real text', 'MB/s', 'peer MB/s', 'x peer', 'loop MB/s', 'x loop time'],
    real.map(({ group, MBps, peerMBps, ratioToPeer, floorMBps }) => [
      group,
      MBps,
      peerMBps,
      ratioToPeer,
      floorMBps,
      floorMBps / MBps,
    ]),
  );
  printTable(['Repeated', 'ms/100 kB', 'ms/1 MB', 'growth'], worstCase.map(Object.values));
}

function printAwkward() {
  const rows = AWKWARD_UNITS.map((unit) => {
    const [small, large] = [1e5, 1e6].map((size) => {
      const text = Buffer.alloc(size, unit).toString();
      return medianMs(() => findIndicators(text), size < 1e6 ? 9 : 3);
    });
    return [JSON.stringify(unit).slice(0, 33), small, large, large / small];
  });
  printTable(['Repeated, aimed at this design', 'ms/100 kB', 'ms/1 MB', 'growth'], rows);
}

console.log(`Finder: ${(statSync(bundle).size / 1000).toFixed(1)} kB minified`);
const firstCall = medianMs(() => findIndicators('Seen at cdn.example.com'), 1);
const cells = Array.from({ length: 12_000 }, (_, at) => CELLS[at % CELLS.length]);
const perCell = (medianMs(() => cells.forEach((cell) => findIndicators(cell)), 21) / cells.length) * 1000;
console.log(`First call with a name: ${rounded(firstCall)} ms. Short table cells: ${rounded(perCell)} µs each.`);

if (existsSync(yardstick)) {
  printScores();
  printSpeed();
} else {
  console.log('Skipped scores and the race with ioc-extractor: ../shared/finder is not there.');
}
printAwkward();

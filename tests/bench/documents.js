// Prints the time and memory that a small and a ten times larger document take. Growth near 10 or less is in proportion.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const MOST_GROWTH = 15;

/** Runs in a process of its own, so that the peak of its memory is that of one document. */
async function measure(module, warmUp, path) {
  const { takeFile } = await import(module);
  const fileAt = (at) => new File([readFileSync(at)], at);
  // The first reading loads and compiles the reader.
  await takeFile(fileAt(warmUp));
  const [before, start] = [process.memoryUsage.rss(), performance.now()];
  const { entries } = await takeFile(fileAt(path));
  const megabytes = (process.resourceUsage().maxRSS * 1024 - before) / 1024 / 1024;
  console.log(JSON.stringify({ ms: performance.now() - start, megabytes, rows: entries.length }));
}

async function compare() {
  const { linesAt, pdfOf, workbookOf } = await import('../support/make-documents.js');
  const module = await (await import('./intake-bundle.js')).bundleIntake();
  const hash = (number) => `f${String(number).padStart(63, '0')}`;
  const times = (length, make) => Array.from({ length }, (_, at) => make(at));
  const page = (number) => ({
    texts: linesAt(
      times(14, (at) => [
        'The loader starts at logon and waits for a command from its server, which is',
        `at hxxps://host${number}-${at}[.]example[.]com/gate.php and has this hash:`,
        hash(number * 14 + at).slice(0, 40),
        hash(number * 14 + at).slice(40),
      ]).flat(),
    ),
  });
  const row = (at) => [
    `2031-01-02 10:${at % 60}`,
    `192.0.2.${at % 256}`,
    `host${at >> 1}.example.com`,
    hash(at >> 2),
    'Allowed',
  ];
  const kinds = [
    ['PDF', 'pages', 50, (count) => pdfOf(times(count, page)), (count) => count * 28],
    [
      'Workbook',
      'rows',
      10_000,
      (count) => workbookOf({ Events: [['Time', 'Source', 'Domain', 'Hash', 'Action'], ...times(count, row)] }),
      (count) => 256 + count * 0.75,
    ],
  ];

  const folder = mkdtempSync(join(tmpdir(), 'loupe-bench-'));
  const print = (first, ...cells) => console.log(first.padEnd(26) + cells.map((cell) => cell.padStart(14)).join(''));
  print('Documents', 'ms', 'MB at peak', 'indicators');
  for (const [name, unit, small, make, expectedRows] of kinds) {
    const results = [];
    writeFileSync(join(folder, 'warm-up'), await make(small / 10));
    for (const count of [small, small * 10]) {
      writeFileSync(join(folder, 'document'), await make(count));
      const result = JSON.parse(
        execFileSync(process.execPath, [
          fileURLToPath(import.meta.url),
          module,
          join(folder, 'warm-up'),
          join(folder, 'document'),
        ]),
      );
      if (result.rows !== expectedRows(count))
        throw new Error(`${name} gave ${result.rows} indicators, not ${expectedRows(count)}.`);
      print(
        `${name}, ${count.toLocaleString('en')} ${unit}`,
        result.ms.toFixed(0),
        result.megabytes.toFixed(0),
        String(result.rows),
      );
      results.push(result);
    }
    const growth = ['ms', 'megabytes'].map((figure) => results[1][figure] / results[0][figure]);
    print(
      '  growth',
      ...growth.map((each) => each.toFixed(1)),
      growth.every((each) => each <= MOST_GROWTH) ? 'holds' : 'MISSED',
    );
  }
  rmSync(folder, { recursive: true });
}

await (process.argv[2]?.startsWith('file:') ? measure(...process.argv.slice(2)) : compare());

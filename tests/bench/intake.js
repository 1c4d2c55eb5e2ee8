// Prints how long taking in 5 and 50 MB takes. Growth near 10 means that time is in proportion to size.
import { bundleIntake } from './intake-bundle.js';

const MB = 1024 * 1024;
const { takeFile } = await import(await bundleIntake());

const eventAt = (at) => ({
  time: `2031-01-02T10:${10 + (at % 50)}:00Z`,
  source: `192.0.2.${at % 256}`,
  domain: `host${at % 5000}.example.com`,
  url: `https://example.net/files/${at % 20_000}?a=1,2`,
  md5: `ab${String(at % 5000).padStart(30, '0')}`,
  message: 'Request allowed by the default rule',
});

const FORMATS = {
  'events.log': {
    line: (event) =>
      `${Object.entries(event)
        .map((pair) => pair.join('='))
        .join(' ')}\n`,
  },
  'events.csv': {
    head: `${Object.keys(eventAt(0))}\r\n`,
    line: (event) => `${Object.values({ ...event, url: `"${event.url}"` })}\r\n`,
  },
  'events.json': { head: '[', line: (event) => `${JSON.stringify(event)},`, tail: '{}]' },
};

function fileOf(name, bytes) {
  const { head = '', line, tail = '' } = FORMATS[name];
  const lines = [head];
  for (let length = 0; length < bytes - 1000; length += lines.at(-1).length) lines.push(line(eventAt(lines.length)));
  return new File([lines.join('') + tail], name);
}

async function timed(file) {
  const start = performance.now();
  const { entries } = await takeFile(file);
  return { ms: performance.now() - start, distinct: entries.length };
}

const print = (first, ...cells) => console.log(first.padEnd(14) + cells.map((cell) => cell.padStart(12)).join(''));

print('Intake', 'ms/5 MB', 'ms/50 MB', 'MB/s', 'growth', 'distinct');
for (const name of Object.keys(FORMATS)) {
  const file = fileOf(name, 5 * MB);
  // The first run pays for compiling, which would flatter the growth.
  await timed(file);
  const [small, large] = [await timed(file), await timed(fileOf(name, 50 * MB))];
  const figures = [50_000 / large.ms, large.ms / small.ms].map((figure) => figure.toFixed(1));
  print(name, small.ms.toFixed(0), large.ms.toFixed(0), ...figures, String(large.distinct));
}

// Model-written, model-labelled cases. Values are reserved or made up, but a made-up name may belong to someone.
//
// A `.txt` batch has one case a line under `# kind` headings. `⟦written⟧`, `⟦written→value⟧` and
// `⟦written→value port⟧` mark what must be found; ␊ is a line break, ␉ a tab and ‹200b› that code point.
import { readFileSync, readdirSync } from 'node:fs';

const lines = (file) =>
  readFileSync(new URL(file, import.meta.url), 'utf8')
    .split('\n')
    .filter(Boolean);

function typeOf(value) {
  if (value.includes('://')) return 'url';
  if (value.startsWith('CVE-')) return 'cve';
  if (value.includes(':')) return 'ipv6';
  if (value.includes('.')) return /^[\d.]+$/.test(value) ? 'ipv4' : 'domain';
  return { 32: 'md5', 40: 'sha1', 64: 'sha256' }[value.length];
}

/** Turns a line with markers into its text and the finds expected in it. */
export function parseCase(line) {
  const marked = line
    .replaceAll('␊', '\n')
    .replaceAll('␉', '\t')
    .replace(/‹(\w{4})›/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
  let text = '';
  const expect = [];
  for (const [at, part] of marked.split(/[⟦⟧]/).entries()) {
    if (at % 2 === 0) {
      text += part;
      continue;
    }
    const [written, label = written] = part.split('→');
    const [value, port] = label.split(' ');
    const span = { start: text.length, end: text.length + written.length };
    expect.push({ type: typeOf(value), value, ...(port && { port: Number(port) }), ...span });
    text += written;
  }
  return { text, expect };
}

function readBatch(file) {
  if (file.endsWith('.jsonl')) return lines(file).map((line) => JSON.parse(line));
  let kind;
  return lines(file).flatMap((line, at) => {
    if (!/^# [a-z\d-]+$/.test(line)) return { id: `${kind}-${at + 1}`, kind, ...parseCase(line) };
    kind = line.slice(2);
    return [];
  });
}

/** Every batch, by the name of its file. */
export const batches = Object.fromEntries(
  readdirSync(new URL('.', import.meta.url))
    .filter((file) => /\.(?:txt|jsonl)$/.test(file))
    .map((file) => [file.split('.')[0], readBatch(file)]),
);

// Chooses how a text is read: as our own export, JSON, a table, or line by line.
import { addLine, eachLine, flush, newBatch, type Batch } from './batch';
import { addListed } from './field';
import { isJson, jsonStart, readField, readJson } from './json';
import { readOwnCsv, readOwnJson } from './own-export';
import { isFieldName } from './role';
import { isStix, readStix } from './stix';
import { readTable } from './table';
import { shapeOf } from './table-shape';
import type { Tally } from './tally';
import { joinWrappedHashes } from './wrapped-hashes';

const FENCED_JSON = /^ {0,3}```.*\n\s*[[{]/m;
const FENCE = /^ {0,3}```.*\n?/m;
/** XML names its own format with addresses. In JSON or CSV, their quotes are escaped or doubled. */
const SCHEMA_ADDRESS = /\b((?:xmlns(?::[\w.-]{1,40})?|schemaLocation)=\\?["']{1,2})[^"'\\]{1,2000}/g;
const SENTENCE = /^(?!\s*[#/;])[^#/]{0,200}\w \w+ \w/;
// The rest of an AsciiDoc link or of a code span, or the `::` that opens a block.
const MARKUP = /\[[^[\]]*$|^[^`]+`\.?$|^\s*::$/;

/** Wrapped prose can leave a URL alone on its line, with the sentence's full stop or some markup attached. */
const isProse = (line: string, previous: string): boolean =>
  MARKUP.test(line) || (line.endsWith('.') && line.includes('://') && SENTENCE.test(previous));

function readLines(batch: Batch, text: string): void {
  let previous = '';
  eachLine(text, (line) => {
    if (jsonStart(line) >= 0) {
      // A table of one column has no delimiter to show, but Excel quotes its cells all the same.
      const isCell = line.startsWith('"') && line.includes('{""');
      readField(batch, isCell ? line.slice(1, -1).replaceAll('""', '"') : line, 'plain');
    } else if (isProse(line, previous)) addLine(batch, line);
    else if (!isFieldName(line.replace(/^"|"$/g, ''))) addListed(batch, line);
    previous = line;
  });
}

function readAny(batch: Batch, text: string): void {
  if (isJson(text)) {
    if (!readOwnJson(batch, text)) (isStix(text) ? readStix : readJson)(batch, text);
    return;
  }
  if (readOwnCsv(batch, text)) return;
  // What stands in a Markdown fence is a document of its own.
  if (text.includes('```') && FENCED_JSON.test(text)) return text.split(FENCE).forEach((part) => readAny(batch, part));
  const [hint = '', declared] = /^"?sep=([^\w\n"])"?\n/i.exec(text) ?? [];
  const body = text.slice(hint.length);
  // JSON after each line's time stamp is full of commas, and no table.
  const isJsonLog = !declared && /^[^\n",;\t]{0,200}\{ ?"[^"]/m.test(body.slice(0, 2000));
  const shape = isJsonLog ? undefined : shapeOf(body, batch.source, declared);
  if (shape) readTable(batch, body, shape);
  else readLines(batch, joinWrappedHashes(body));
}

/** `text` has line feeds only. */
export function readDocument(tally: Tally, source: string, text: string): void {
  const batch = newBatch(tally, source);
  readAny(batch, text.includes('xmlns') ? text.replace(SCHEMA_ADDRESS, '$1') : text);
  flush(batch);
}

/** Reads the rows of a sheet or a table, which have tabs between their cells. */
export function readSheet(tally: Tally, source: string, text: string): void {
  const batch = newBatch(tally, source);
  if (!text.includes('\t') && !text.includes('"')) readAny(batch, text);
  else if (!readOwnCsv(batch, text)) readTable(batch, text, shapeOf(text, source, '\t')!);
  flush(batch);
}

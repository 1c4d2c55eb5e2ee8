// Files as analysts get them. Each folder's expected.json says what the list from each file must hold.
//
// Those in tests/documents are invented, model-written and model-labelled. The Outlook messages are third-party data,
// which is read where it is and never copied.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const DOCUMENT_FOLDERS = [
  { name: 'tests/documents', url: new URL('../documents/', import.meta.url) },
  { name: '../shared/documents/outlook', url: new URL('../../../shared/documents/outlook/', import.meta.url) },
];

export function documentsIn({ url }) {
  if (!existsSync(url)) return [];
  return Object.entries(JSON.parse(readFileSync(new URL('expected.json', url), 'utf8'))).map(([name, expected]) => {
    const path = fileURLToPath(new URL(name, url));
    return { name, path, bytes: readFileSync(path), shows: [], ...expected };
  });
}

export const documentNamed = (name) => documentsIn(DOCUMENT_FOLDERS[0]).find((each) => each.name === name);

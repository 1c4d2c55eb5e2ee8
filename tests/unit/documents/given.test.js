import { describe, expect, test } from 'vitest';
import { DOCUMENT_FOLDERS, documentsIn } from '../../support/documents.js';
import { takeSaved, valuesOf } from '../intake/taken.js';

describe.each(DOCUMENT_FOLDERS)('the documents in $name', (folder) => {
  const documents = documentsIn(folder);
  if (!documents.length) test.skip(`skipped: ${folder.name} is not there`);
  // A picture needs a browser to decode it.
  for (const { name, bytes, has, lacks } of documents.filter((each) => !each.name.endsWith('.png'))) {
    test(`${name} gives its rows`, async () => {
      const values = valuesOf(await takeSaved(bytes, name));
      expect(values).toEqual(expect.arrayContaining(has));
      expect(values.filter((value) => lacks.includes(value))).toEqual([]);
    });
  }
});

// The official STIX and Sigma schemas. They are third-party data, so they are read where they are.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import addFormats from 'ajv-formats';
import Ajv from 'ajv/dist/2020';

const FOLDER = new URL('../../../../shared/hunts/schemas/', import.meta.url);
export const SKIPPED = 'skipped: ../shared/hunts/schemas is not there';

const read = (path) => JSON.parse(readFileSync(new URL(path, FOLDER), 'utf8'));

/** A function that lists a value's faults against one of the schemas. There is none without the folder. */
export function validatorOf(path) {
  if (!existsSync(FOLDER)) return undefined;
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
  for (const each of readdirSync(FOLDER, { recursive: true }))
    if (each.endsWith('.json')) ajv.addSchema(read(each), each);
  const validate = ajv.getSchema(path);
  return (value) =>
    validate(value) ? [] : validate.errors.map(({ instancePath, message }) => `${instancePath} ${message}`);
}

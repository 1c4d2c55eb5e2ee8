import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/run.js';

const FOLDER = join(root, 'tests', 'profiles');

export const PROFILES = readdirSync(FOLDER).filter((name) => name.endsWith('.json'));

/** The databases of a stored profile, as if it had been saved just now and with the service at `address`. */
export function loadProfile(name, address) {
  const text = readFileSync(join(FOLDER, name), 'utf8');
  const { savedAt, databases } = JSON.parse(text.replaceAll(JSON.parse(text).address, address));
  const shift = Date.now() - savedAt;
  const isTime = (number) => Math.abs(number - savedAt) < 400 * 86_400_000;
  return JSON.parse(
    JSON.stringify(databases)
      .replace(/(?<=[:[,])\d{13}\b/g, (time) => (isTime(time) ? Number(time) + shift : time))
      .replace(/(?<=\\t)\d{10}(?=\\t)/g, (seconds) => Number(seconds) + Math.floor(shift / 1000)),
  );
}

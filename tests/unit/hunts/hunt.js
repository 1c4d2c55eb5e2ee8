import { huntOf } from '@/lib/features/hunts';
import { KEEP_NONE, NOW, lineOf } from '../export/lines.js';
import { EVALUATORS } from './evaluators.js';

export const partsOf = (language, lines, options = {}) =>
  huntOf(lines, { language, range: { days: 30 }, keep: KEEP_NONE, name: 'Case 12', now: NOW, ...options });

export const hunt = (...given) => partsOf(...given).join('\n');

export const finds = (language, lines, row, options) =>
  partsOf(language, lines, options).some((query) => EVALUATORS[language](query, row));

export const hosts = (count) =>
  Array.from({ length: count }, (_, at) => lineOf({ type: 'domain', value: `h${at}.example.com` }));

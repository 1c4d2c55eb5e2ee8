// OpenIOC 1.0 and 1.1. Each item has a search term, which says what its content is.
import { parseXml } from './xml';
import type { Piece } from './piece';

export const isOpenIoc = (text: string): boolean => /^\s*</.test(text) && /<(?:\w+:)?IndicatorItem[\s>]/.test(text);

function typeOf(search: string): string {
  if (/\/(?:Host(?:Name)?|RecordName|DNS)$/i.test(search)) return 'domain';
  return /name$|path$/i.test(search) ? 'filename' : 'other';
}

export function readOpenIoc(xml: string): Piece[] {
  const rows = [['type', 'value']];
  let [search, content, isExcluded, exclusions] = ['', '', false, 0];
  parseXml({
    open(tag, attributes) {
      if (tag === 'IndicatorItem')
        isExcluded = attributes.negate === 'true' || (attributes.condition ?? '').endsWith('not');
      if (tag === 'Context') search = attributes.search ?? '';
      content = '';
    },
    text: (text) => void (content += text),
    close(tag) {
      if (tag !== 'Content') return;
      if (isExcluded) exclusions++;
      else rows.push([typeOf(search), content.trim()]);
    },
  }).end(xml);
  const remarks: Piece[] = exclusions
    ? [{ kind: 'remark', text: 'has items that must not match. They are left out.' }]
    : [];
  return [{ kind: 'table', rows }, ...remarks];
}

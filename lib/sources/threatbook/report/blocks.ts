// Builds sections from fields that may be missing. Whatever turns out empty is left out: a cell, a column, a block.
import type { Block, Cell, Section } from '@/lib/intel/report';
import type { Label } from '@/lib/intel/findings';
import { isWebAddress } from '@/lib/platform/settings/pivot-templates';

export type Loose = Cell | string | number | readonly string[] | false | undefined;

function cellOf(loose: Loose): Cell | null {
  if (typeof loose === 'number') return { text: loose.toLocaleString('en') };
  if (!loose) return null;
  if (typeof loose === 'string') return { text: loose };
  return 'text' in loose ? loose : cellOf(loose.join(', '));
}

const styled =
  (look: Cell['look']) =>
  (text: string | false | undefined): Loose =>
    text && { text, look };
export const value = styled('value');
export const code = styled('code');
export const bad = styled('bad');
export const good = styled('good');

/** A link from the service opens only if it is http or https. */
export const link = (href: string | undefined, text = href): Loose =>
  text && { text, href: href && isWebAddress(href) ? href : undefined };

export const day = (time: number | undefined): string | undefined =>
  time ? new Date(time).toJSON()?.slice(0, 10) : undefined;

export const yesNo = (flag: boolean | undefined): Loose => flag !== undefined && (flag ? bad('Yes') : 'No');

export const parts = (separator: string, ...all: (string | false | undefined)[]): string =>
  [...new Set(all.filter(Boolean))].join(separator);

export const capital = (word: string | undefined): string | undefined =>
  word && word.charAt(0).toUpperCase() + word.slice(1);

export function facts(named: Record<string, Loose>, caption?: string): Block | undefined {
  const rows = Object.entries(named).flatMap(([name, loose]) => {
    const cell = cellOf(loose);
    return cell ? [{ name, cell }] : [];
  });
  return rows.length ? { kind: 'facts', rows, caption } : undefined;
}

/** A table with a row for each item. Its columns are the keys that `toRow` gives. */
export function table<Item>(
  items: readonly Item[],
  toRow: (item: Item) => Record<string, Loose>,
  caption?: string,
): Block | undefined {
  const records = items.map(toRow);
  const columns = Object.keys(records[0] ?? {}).filter((column) => records.some((record) => cellOf(record[column])));
  const rows = records
    .map((record) => columns.map((column) => cellOf(record[column])))
    .filter((row) => row.some(Boolean));
  return rows.length ? { kind: 'table', columns, rows, caption } : undefined;
}

export function paragraph(loose: Loose, caption?: string): Block | undefined {
  const cell = cellOf(loose);
  return cell ? { kind: 'text', cell, caption } : undefined;
}

export const labelBlock = (labels: Label[], caption?: string): Block | undefined =>
  labels.length ? { kind: 'labels', labels, caption } : undefined;

export function sections(titled: Record<string, (Block | undefined)[]>): Section[] {
  return Object.entries(titled)
    .map(([title, blocks]) => ({ title, blocks: blocks.filter((block) => block !== undefined) }))
    .filter(({ blocks }) => blocks.length);
}

/** An ATT&CK technique, linked to its page. */
export function technique(id = '', name?: string): Loose {
  const page = /^T\d{4}(?:\.\d{3})?$/.test(id)
    ? `https://attack.mitre.org/techniques/${id.replace('.', '/')}/`
    : undefined;
  return link(page, parts(' ', id, name));
}

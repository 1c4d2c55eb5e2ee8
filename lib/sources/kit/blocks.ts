// Builds sections from fields that may be missing. Whatever turns out empty is left out: a cell, a column, a block.
import type { Block, Cell, Section } from '@/lib/intel/report';
import type { Label, Verdict } from '@/lib/intel/findings';
import { isThreat } from '@/lib/intel/verdict';
import { isWebAddress } from '@/lib/platform/settings/pivot-templates';

export type CellInput = Cell | string | number | readonly string[] | false | undefined;

function cellOf(input: CellInput): Cell | null {
  if (typeof input === 'number') return { text: input.toLocaleString('en') };
  if (!input) return null;
  if (typeof input === 'string') return { text: input };
  return 'text' in input ? input : cellOf(input.join(', '));
}

const styled =
  (look: Cell['look']) =>
  (text: string | false | undefined): CellInput =>
    text && { text, look };
export const value = styled('value');
export const code = styled('code');
export const prose = styled('prose');
export const id = styled('id');
export const bad = styled('bad');
export const good = styled('good');

/** A link from the service opens only if it is http or https. */
export const link = (href: string | undefined, text = href): CellInput =>
  text && { text, href: href && isWebAddress(href) ? href : undefined };

export const day = (time: number | undefined): string | undefined =>
  time ? new Date(time).toJSON()?.slice(0, 10) : undefined;

export const yesNo = (flag: boolean | undefined): CellInput => flag !== undefined && (flag ? bad('Yes') : 'No');

/** Joins the parts that are present, each once. */
export const joinUnique = (separator: string, ...all: (string | false | undefined)[]): string =>
  [...new Set(all.filter(Boolean))].join(separator);

export const capitalise = (word: string | undefined): string | undefined =>
  word && word.charAt(0).toUpperCase() + word.slice(1);

export const verdictCell = (verdict: Verdict | undefined): CellInput =>
  isThreat(verdict) ? bad(capitalise(verdict)) : capitalise(verdict);

export function facts(named: Record<string, CellInput>, caption?: string): Block | undefined {
  const rows = Object.entries(named).flatMap(([name, input]) => {
    const cell = cellOf(input);
    return cell ? [{ name, cell }] : [];
  });
  return rows.length ? { kind: 'facts', rows, caption } : undefined;
}

/** A table with a row for each item. Its columns are the keys that `toRow` gives. */
export function table<Item>(
  items: readonly Item[],
  toRow: (item: Item) => Record<string, CellInput>,
  caption?: string,
): Block | undefined {
  const records = items.map(toRow);
  const columns = Object.keys(records[0] ?? {}).filter((column) => records.some((record) => cellOf(record[column])));
  const rows = records
    .map((record) => columns.map((column) => cellOf(record[column])))
    .filter((row) => row.some(Boolean));
  return rows.length ? { kind: 'table', columns, rows, caption } : undefined;
}

export function paragraph(input: CellInput, caption?: string): Block | undefined {
  const cell = cellOf(input);
  return cell ? { kind: 'text', cell: { look: 'prose', ...cell }, caption } : undefined;
}

export const labelBlock = (labels: Label[], caption?: string): Block | undefined =>
  labels.length ? { kind: 'labels', labels, caption } : undefined;

export function sections(titled: Record<string, (Block | undefined)[]>): Section[] {
  return Object.entries(titled)
    .map(([title, blocks]) => ({ title, blocks: blocks.filter((block) => block !== undefined) }))
    .filter(({ blocks }) => blocks.length);
}

/** An ATT&CK technique, linked to its page. */
export function technique(number = '', name?: string): CellInput {
  const page = /^T\d{4}(?:\.\d{3})?$/.test(number)
    ? `https://attack.mitre.org/techniques/${number.replace('.', '/')}/`
    : undefined;
  return link(page, joinUnique(' ', number, name));
}

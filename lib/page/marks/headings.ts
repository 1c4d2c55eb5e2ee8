// A table cell is read on its own, so `jun.li` in a column of users would pass for a domain. Its heading tells them apart.
import { findIndicators, type Found } from '@/lib/finder';
import type { Run } from '../text/runs';

const CELL = 'td, dd, [role=cell], [role=gridcell]';
const HEADING = 'th, [role=columnheader]';
const TABLE = 'table, [role=table], [role=grid], [role=treegrid]';
const MAX_HEADING_LENGTH = 40;

/** The heading of a cell's column or, where a table has none, the label before it in its row. */
function headingOf(cell: Element): Element | null | undefined {
  const row = cell.parentElement;
  const first = cell.localName === 'dd' ? undefined : cell.closest(TABLE)?.querySelector(HEADING);
  const headings = first?.parentElement;
  if (!row || !headings || !headings.lastElementChild?.matches(HEADING)) return cell.previousElementSibling;
  return headings.children[[...row.children].indexOf(cell)];
}

/** Whether the heading of the cell that holds a name says that it is no host. */
export function isHeadedAsOther({ text, pieces }: Run, { type, value, start, end }: Found): boolean {
  if (type !== 'domain' || !/^[^.]+\.(?!com$|net$|org$)[^.]+$/.test(value)) return false;
  const cell = text.trim().length === end - start ? pieces[0]?.node.parentElement?.closest(CELL) : undefined;
  const heading = cell && headingOf(cell)?.textContent?.replace(/^\W+|\W+$/g, '');
  if (!heading || heading.length > MAX_HEADING_LENGTH) return false;
  return findIndicators(`${heading}: ${text.trim()}`).at(-1)?.value !== value;
}

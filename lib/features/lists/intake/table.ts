import { findIndicators, type Found } from '@/lib/finder';
import { addLine, type Batch } from './batch';
import { addListed, endField, mayHoldIndicator } from './field';
import { jsonStart, readField } from './json';
import { isFieldName, isTypeLabel, isTypeWord, isValueLabel, roleOf, roleOfType, type Role } from './role';
import { cellText, eachRow } from '@/lib/platform/delimited';
import type { Shape } from './table-shape';

const wholeFind = (cell: string): Found | undefined =>
  findIndicators(cell).find(({ start, end }) => end - start === cell.length);

/** A column says what it holds by its heading or, failing that, by its first cells. */
function columnRole({ header, rows }: Shape, column: number): Role {
  const role = roleOf(header[column] ?? '');
  if (role !== 'plain' && role !== 'host') return role;
  const cells = rows.map((row) => cellText(row[column] ?? '')).filter(mayHoldIndicator);
  const finds = cells.flatMap((cell) => wholeFind(cell) ?? []);
  if (finds.length && finds.length * 2 >= cells.length) return 'listed';
  return finds.some(({ type }) => type === 'domain') ? 'host' : role;
}

export function readTable(batch: Batch, text: string, shape: Shape): void {
  const { delimiter, header, rows } = shape;
  const width = Math.max(header.length, rows[0]?.length ?? 0);
  const roles = Array.from({ length: width }, (_, column) => columnRole(shape, column));
  const [typeColumn, valueColumn] = [header.findIndex(isTypeLabel), header.findIndex(isValueLabel)];
  eachRow(text, delimiter, (cells) => {
    // A title, a comment or a lone value.
    if (cells.length === 1 && !cells[0]!.includes('\n') && jsonStart(cells[0]!) < 0) {
      return (roles[0] === 'plain' && /\s/.test(cells[0]!) ? addLine : addListed)(batch, cells[0]!);
    }
    const typeAt = typeColumn >= 0 ? typeColumn : cells.findIndex((cell) => isTypeWord(cell.trim()));
    const type = cells[typeAt]?.trim();
    const besideType = typeAt + (cells[typeAt + 1]?.includes('.') ? 1 : -1);
    const valueAt = valueColumn >= 0 ? valueColumn : besideType;
    for (let column = 0; column < cells.length; column++) {
      if (!mayHoldIndicator(cells[column]!)) continue;
      const cell = cellText(cells[column]!);
      if (cell === header[column] && isFieldName(cell)) continue;
      const typed = column === valueAt && type ? roleOfType(type) : 'plain';
      const role = typed === 'plain' ? (roles[column] ?? 'plain') : typed;
      readField(batch, cell, cell === header[column] ? 'plain' : role);
      endField(batch);
    }
  });
}

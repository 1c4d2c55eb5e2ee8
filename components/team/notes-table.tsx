import { fallWords } from '@/components/card/note-words';
import { Pill } from '@/components/ui/pill';
import { dayOf, joined } from '@/components/ui/words';
import type { NoteRow } from '@/lib/features/team/notes';

export const hasExpired = ({ expires }: NoteRow): boolean => expires !== undefined && expires <= Date.now();

type Props = { rows: NoteRow[]; onEdit: (row: NoteRow) => void; onDelete: (row: NoteRow) => void };

function Verdict({ row }: { row: NoteRow }) {
  const { verdict, fall } = row;
  if (!verdict) return <span class="muted">None</span>;
  if (fall || hasExpired(row)) return <span class="muted">Was {verdict}</span>;
  return <Pill headline={{ state: verdict, tone: verdict }} />;
}

export function NotesTable({ rows, onEdit, onDelete }: Props) {
  return (
    <table aria-label="Notes">
      <thead>
        <tr>
          {['Verdict', 'Value', 'Note', 'Written', 'Expires', 'Change'].map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={`${row.origin} ${row.id}`}>
            <td class="short">
              <Verdict row={row} />
            </td>
            <td class="mono">{row.subject}</td>
            <td>
              <bdi>{joined([row.text, row.ticket])}</bdi>
              {row.fall && <p class="warning">{fallWords(row.fall)}</p>}
            </td>
            <td class="muted">
              <p class="short" data-heading="Written">
                {dayOf(row.date)}
              </p>
              <bdi>{row.author}</bdi>
            </td>
            <td class="short muted" data-heading="Expires">
              {row.expires === undefined ? 'Never' : joined([hasExpired(row) && 'Expired', dayOf(row.expires)], ' ')}
            </td>
            <td class="short">
              {row.isShared ? (
                <span class="muted">In the shared file</span>
              ) : (
                <span class="onward">
                  <button type="button" class="link" aria-label={`Edit ${row.subject}`} onClick={() => onEdit(row)}>
                    Edit
                  </button>
                  <button type="button" class="link" aria-label={`Delete ${row.subject}`} onClick={() => onDelete(row)}>
                    Delete
                  </button>
                </span>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

// What the team has written about a value: its notes, and the notes in lists.
import { joined } from '@/components/ui/words';
import type { Answer } from '@/lib/intel/findings';
import { noteFacts, notesIn, noteVerdictWords, overruledWords } from './note-words';

/** Past this many, the rest are under “More”. */
export const NOTES_AT_FIRST = 2;

type Props = { answer: Answer; isCleared: boolean; from?: number; to?: number };

export function TeamNotes({ answer: { findings, listNotes = [] }, isCleared, from, to }: Props) {
  const notes = [
    ...notesIn(findings).map((noted) => ({
      text: noted.note.text,
      about: joined([joined([noteVerdictWords(noted) ?? 'Note', 'by your team'], ' '), ...noteFacts(noted)]),
      warning: overruledWords(noted, isCleared),
    })),
    ...listNotes.map(({ list, text }) => ({ text, about: `Note in the list “${list}”`, warning: undefined })),
  ];
  return notes.slice(from, to).map(({ text, about, warning }, at) => (
    <div key={at} class="team-note">
      {text && (
        <p title={text}>
          <bdi>{text}</bdi>
        </p>
      )}
      <p class="muted">
        <bdi>{about}</bdi>
      </p>
      {warning && <strong class="suspicious">{warning}</strong>}
    </div>
  ));
}

// The words for a note of the team.
import { dayOf, joined, STATE_WORDS } from '@/components/ui/words';
import { isStanding } from '@/lib/intel/clearing';
import { assessmentOf, listingOf, noteOf, type Finding, type TeamNote } from '@/lib/intel/findings';
import { scopeWords } from './listing-words';

export type Noted = Finding & { note: TeamNote };

/** The notes that may be shown. Those that hold come first, and then the newest. */
export const notesIn = (findings: readonly Finding[]): Noted[] =>
  findings
    .flatMap((finding) => {
      const note = noteOf(finding);
      return note && !note.isHidden ? { ...finding, note } : [];
    })
    .toSorted(
      (a, b) =>
        Number(a.note.isExpired) - Number(b.note.isExpired) || (listingOf(b)?.date ?? 0) - (listingOf(a)?.date ?? 0),
    );

export const fallWords = ({ why, source, verdict }: NonNullable<TeamNote['fall']>): string =>
  why === 'worse'
    ? `No longer cleared: ${source} now says ${STATE_WORDS[verdict]}, which is worse than before.`
    : `No longer cleared: ${source} has a newer report, which says ${STATE_WORDS[verdict]}.`;

/** Why a “cleared” does not lead. `leads` says whether the headline is Cleared. */
export function overruledWords(noted: Noted, leads: boolean): string | undefined {
  if (noted.note.fall) return fallWords(noted.note.fall);
  const isOverruled = !leads && isStanding(noted, Date.now());
  return isOverruled
    ? 'This “cleared” does not apply here, because a source reports a threat on something narrower.'
    : undefined;
}

export function noteVerdictWords(noted: Noted): string | undefined {
  if (noted.note.isCleared) return isStanding(noted, Date.now()) ? 'Cleared' : 'Was cleared';
  return (listingOf(noted)?.expiredAs ?? assessmentOf(noted)?.verdict) === 'malicious' ? 'Malicious' : undefined;
}

/** Everything but its text and its verdict. */
export function noteFacts(noted: Noted): string[] {
  const { ticket, author, expires, isExpired } = noted.note;
  const until = expires !== undefined && `${isExpired ? 'expired' : 'until'} ${dayOf(expires)}`;
  return [scopeWords(noted, listingOf(noted)?.range), ticket, author, until].flatMap((fact) => fact || []);
}

/** For a list's row and a ticket. */
export function noteLine(noted: Noted, leads: boolean): string {
  const facts = noteFacts(noted).join(', ');
  const head = `${noteVerdictWords(noted) ?? 'Note'} by your team`;
  return joined(
    [joined([head, noted.note.text], ': '), facts && `(${facts})`, overruledWords(noted, leads)?.slice(0, -1)],
    ' ',
  );
}

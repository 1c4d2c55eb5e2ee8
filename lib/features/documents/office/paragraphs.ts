// The text of a part that is made of paragraphs and tables: a Word document's body, or a comment or shape in a workbook.
import type { Piece } from '../piece';
import type { OfficePackage } from './package';

const SIGNS: Record<string, string | undefined> = { tab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' };
/** The first repeats other content for older programs. The others are properties, deleted text and pronunciation. */
const SKIPPED = /^(?:Fallback|pPr|del|moveFrom|rPh)$/;

export async function* readParagraphs({ readXml }: OfficePackage, path: string): AsyncGenerator<Piece> {
  const pieces: Piece[] = [];
  let [text, fields, inside] = ['', '', ''];
  let [skipped, tables] = [0, 0];
  let rows: string[][] = [];

  function endText(): void {
    if (text.trim()) pieces.push({ kind: 'text', text });
    text = '';
  }
  await readXml(path, {
    open(tag, attributes) {
      if (skipped || SKIPPED.test(tag)) return void skipped++;
      inside = tag;
      text += SIGNS[tag] ?? (tag === 'txbxContent' ? '\n' : '');
      if (tag === 'fldSimple' || tag === 'fldChar') fields += `\n${attributes.instr ?? ''}\n`;
      if (tag === 'tbl' && !tables++) endText();
      if (tag === 'tr' && tables === 1) rows.push([]);
    },
    text(written) {
      if (inside === 't') text += written;
      if (inside === 'instrText') fields += written;
    },
    close(tag) {
      if (skipped) return void skipped--;
      inside = '';
      if (tag === 'p' || tag === 'comment' || tag === 'text') text += '\n';
      if (tag === 'tc' && tables === 1) {
        rows.at(-1)?.push(text.trim());
        text = '';
      }
      if (tag !== 'tbl' || --tables) return;
      pieces.push({ kind: 'table', rows });
      rows = [];
    },
  });
  endText();
  yield* pieces;
  // A field is a link, or an instruction such as INCLUDEPICTURE or DDEAUTO.
  for (const field of fields.split('\n')) {
    const [, url] = /^\s*HYPERLINK\s+"([^"]+)"/.exec(field) ?? [];
    if (field.trim()) yield url ? { kind: 'link', url } : { kind: 'code', text: field, place: 'field' };
  }
}

import type { Budget } from '../limits';
import type { Piece } from '../piece';
import { embeddedFiles, externalPieces, openPackage, unlessDamaged, type OfficePackage } from './package';
import { readParagraphs } from './paragraphs';

const SIDE_TEXT = /^word\/(header|footer|footnote|endnote|comment)s?\d*\.xml$/;

async function* readAddresses({ paths, relationshipsOf }: OfficePackage): AsyncGenerator<Piece> {
  for (const path of paths.filter((each) => each.endsWith('.rels')))
    yield* externalPieces(await relationshipsOf(path.replace(/_rels\/(.*)\.rels$/, '$1')));
}

export async function* readWord(bytes: Uint8Array, budget: Budget): AsyncGenerator<Piece> {
  const office = await openPackage(bytes, 'Word document', budget);
  const body = office.paths.find((path) => /^word\/document\d?\.xml$/.test(path));
  yield* readParagraphs(office, body ?? 'word/document.xml');
  for (const path of office.paths) {
    const [, place] = SIDE_TEXT.exec(path) ?? [];
    if (place) yield* unlessDamaged(place, budget, readParagraphs(office, path));
  }
  yield* unlessDamaged('links', budget, readAddresses(office));
  yield* embeddedFiles(office, budget);
}

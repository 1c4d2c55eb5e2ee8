// An Excel workbook whose cells are all text, so that no spreadsheet turns an address or a hash into a number.
import { ZipWriter } from '@zip.js/zip.js/lib/zip-core-writer.js';
import { CSV_COLUMNS, type Line } from '../line';
import { cellsOf } from './files';

export const WORKBOOK_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

const LONGEST_CELL = 32_767;
const WIDTHS = [44, 8, 22, 44, 28, 24, 7, 28, 28, 60, 28, 14, 13, 40];
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const [TEXT_STYLE, HEADING_STYLE] = [1, 2];

/** Excel reads `_x0041_` as a letter, so the underscore of such a text is itself written that way. */
const escaped = (text: string): string =>
  text
    .slice(0, LONGEST_CELL)
    .toWellFormed()
    .replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_')
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[<>&\r]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function rowOf(cells: readonly (string | number)[], at: number): string {
  const written = cells.map((value, column) => {
    const start = `<c r="${String.fromCharCode(65 + column)}${at + 1}"`;
    if (typeof value === 'number') return `${start}><v>${value}</v></c>`;
    return (
      value &&
      `${start} s="${at ? TEXT_STYLE : HEADING_STYLE}" t="inlineStr"><is><t xml:space="preserve">${escaped(value)}</t></is></c>`
    );
  });
  return `<row r="${at + 1}">${written.join('')}</row>`;
}

function sheetOf(rows: (readonly (string | number)[])[]): string {
  const columns = WIDTHS.map(
    (width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" style="${TEXT_STYLE}" customWidth="1"/>`,
  );
  return `<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>${columns.join('')}</cols><sheetData>${rows.map(rowOf).join('')}</sheetData></worksheet>`;
}

const relationships = (...all: [type: string, target: string][]) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${all.map(([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`).join('')}</Relationships>`;

const partType = (path: string, type: string) =>
  `<Override PartName="/xl/${path}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;

const font = (more = '') => `<font>${more}<sz val="11"/><name val="Calibri"/></font>`;
/** Number format 49 is Text. */
const textStyle = (fontId: number) =>
  `<xf numFmtId="49" fontId="${fontId}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
const PLAIN_STYLE = '<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>';

const FIXED_PARTS = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${partType('workbook', 'sheet.main')}${partType('worksheets/sheet1', 'worksheet')}${partType('styles', 'styles')}</Types>`,
  '_rels/.rels': relationships(['officeDocument', 'xl/workbook.xml']),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONSHIPS}"><sheets><sheet name="Indicators" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  'xl/_rels/workbook.xml.rels': relationships(['worksheet', 'worksheets/sheet1.xml'], ['styles', 'styles.xml']),
  'xl/styles.xml': `<styleSheet ${MAIN}><fonts count="2">${font()}${font('<b/>')}</fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders><cellStyleXfs count="1">${PLAIN_STYLE}</cellStyleXfs><cellXfs count="3">${PLAIN_STYLE}${textStyle(0)}${textStyle(1)}</cellXfs></styleSheet>`,
};

export async function workbookOf(lines: readonly Line[], { defanged }: { defanged: boolean }): Promise<Blob> {
  const { readable, writable } = new TransformStream<Uint8Array>();
  const packed = new Response(readable).blob();
  const zip = new ZipWriter(writable, {
    useWebWorkers: false,
    useCompressionStream: true,
    zip64: false,
    extendedTimestamp: false,
  });
  const parts = { ...FIXED_PARTS, 'xl/worksheets/sheet1.xml': sheetOf([CSV_COLUMNS, ...cellsOf(lines, defanged)]) };
  for (const [path, xml] of Object.entries(parts)) {
    const content = new Blob(['<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n', xml]);
    // Without its size, an entry would be written as ZIP64, which older spreadsheets refuse.
    const reader = { readable: content.stream(), size: content.size };
    await zip.add(path, reader);
  }
  await zip.close();
  return packed;
}

// Writes small PDFs, workbooks, Word documents and mails.
import { PDFDocument, PDFName, PDFString, StandardFonts } from 'pdf-lib';
import { zipOf } from '../stand-in/packages.js';

const escapeXml = (text) => text.replace(/[<&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/**
 * Each page is `{ texts: [[text, x, y]], links, pictures }`, where a picture is a PNG. The font is 10 points high and 6
 * wide.
 */
export async function pdfOf(pages, attachments = {}) {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.Courier);
  for (const { texts = [], links = [], pictures = [] } of pages) {
    const page = pdf.addPage([600, 800]);
    page.setFont(font);
    for (const [text, x, y] of texts) page.drawText(text, { x, y, size: 10 });
    for (const png of pictures) page.drawImage(await pdf.embedPng(png), { x: 50, y: 50, width: 100, height: 100 });
    const annotation = (url) => ({
      Type: 'Annot',
      Subtype: 'Link',
      Rect: [0, 0, 9, 9],
      A: { S: 'URI', URI: PDFString.of(url) },
    });
    page.node.set(PDFName.of('Annots'), pdf.context.obj(links.map(annotation)));
  }
  for (const [name, bytes] of Object.entries(attachments)) await pdf.attach(new Uint8Array(bytes), name);
  return Buffer.from(await pdf.save());
}

export const linesAt = (lines, x = 50, top = 750) => lines.map((line, at) => [line, x, top - 12 * at]);

const RELATIONSHIP = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** Each is `[type, target]`. A target with a colon is external. */
export const relationships = (all) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${all
    .map(
      ([type, target], at) =>
        `<Relationship Id="rId${at}" Type="${RELATIONSHIP}/${type}" Target="${escapeXml(target)}"${target.includes(':') ? ' TargetMode="External"' : ''}/>`,
    )
    .join('')}</Relationships>`;

/** `sheets` maps a name to its rows. A cell is a string, or `{ xml }`. `parts` adds or replaces files of the package. */
export function workbookOf(sheets, parts = {}) {
  const strings = [];
  const cell = (value, column, row) => {
    const reference = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (value.xml) return `<c ${reference} ${value.xml}</c>`;
    return value ? `<c ${reference} t="s"><v>${strings.push(value) - 1}</v></c>` : '';
  };
  const sheetFiles = Object.values(sheets).map((rows, at) => [
    `xl/worksheets/sheet${at}.xml`,
    `<worksheet xmlns:r="${RELATIONSHIP}"><sheetData>${rows.map((cells, row) => `<row>${cells.map((value, column) => cell(value, column, row)).join('')}</row>`).join('')}</sheetData></worksheet>`,
  ]);
  // Each string has two runs, as when part of a cell is bold.
  const runs = (text) =>
    `<si><r><t>${escapeXml(text.slice(0, 3))}</t></r><r><t>${escapeXml(text.slice(3))}</t></r><rPh><t>x</t></rPh></si>`;
  return zipOf({
    'xl/workbook.xml': `<workbook><sheets>${Object.keys(sheets)
      .map((name, at) => `<sheet name="${escapeXml(name)}" r:id="rId${at}"/>`)
      .join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...sheetFiles.map(([path]) => ['worksheet', `/${path}`]),
      ['sharedStrings', 'sharedStrings.xml'],
    ]),
    'xl/sharedStrings.xml': `<sst>${strings.map(runs).join('')}</sst>`,
    ...Object.fromEntries(sheetFiles),
    ...parts,
  });
}

export const paragraph = (...runs) =>
  `<w:p>${runs.map((run) => `<w:r><w:t>${escapeXml(run)}</w:t></w:r>`).join('')}</w:p>`;

export const wordOf = (body, parts = {}) =>
  zipOf({
    'word/document.xml': `<w:document xmlns:w="${RELATIONSHIP}"><w:body>${body}</w:body></w:document>`,
    ...parts,
  });

/** Each part is `[its Content-Type, its content, more headers]`. */
export function mailOf(headers, parts = []) {
  const encoded = parts.map(([type, content, more = []]) =>
    [
      '--part',
      `Content-Type: ${type}`,
      ...more,
      'Content-Transfer-Encoding: base64',
      '',
      Buffer.from(content).toString('base64').replace(/.{76}/g, '$&\r\n'),
    ].join('\r\n'),
  );
  const type = parts.length ? 'multipart/mixed; boundary=part' : 'text/plain';
  return [...headers, `Content-Type: ${type}`, '', ...encoded, parts.length ? '--part--' : 'Hello', ''].join('\r\n');
}

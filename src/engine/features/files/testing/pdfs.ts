export interface TestPage {
  /** Set in Helvetica, one under another. An empty line leaves a gap. */
  lines?: string[];
  /** Set in a Japanese font that the file leaves out. */
  japanese?: string;
  /** Fills the page, as a scan does. */
  scan?: { jpeg: Buffer; width: number; height: number };
  annotation?: string;
}

const FONTS = `/Font << /H << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>
  /J << /Type /Font /Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-H /DescendantFonts [ <<
    /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3
    /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>
    /FontDescriptor << /Type /FontDescriptor /FontName /HeiseiMin-W3 /Flags 4 >> >> ] >> >>`;

const stream = (data: string, entries = '') =>
  `<< ${entries} /Length ${data.length} >>\nstream\n${data}\nendstream`;

/** An A4 document that asks, as it opens, for a script to be run. */
export function pdfOf(pages: TestPage[]): Buffer {
  const script = '/OpenAction << /S /JavaScript /JS (globalThis.scriptHasRun = true; app.alert(1)) >>';
  const objects = [`<< /Type /Catalog /Pages 2 0 R ${script} >>`, ''];
  const add = (object: string) => `${objects.push(object)} 0 R`;
  const kids = pages.map(({ lines = [], japanese, scan, annotation = '' }) => {
    const image = `/Subtype /Image /Width ${scan?.width} /Height ${scan?.height} /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode`;
    const pictures = scan ? `/XObject << /S ${add(stream(scan.jpeg.toString('latin1'), image))} >>` : '';
    const content = [
      scan && 'q 595 0 0 842 0 0 cm /S Do Q',
      `BT /H 12 Tf 15 TL 72 770 Td ${lines.map((line) => `(${line}) '`).join(' ')} ET`,
      japanese &&
        `BT /J 12 Tf 72 300 Td <${Buffer.from(japanese, 'utf16le').swap16().toString('hex')}> Tj ET`,
    ];
    return add(`<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Annots [${annotation && add(annotation)}]
      /Resources << ${FONTS} ${pictures} >> /Contents ${add(stream(content.filter(Boolean).join('\n')))} >>`);
  });
  objects[1] = `<< /Type /Pages /Count ${kids.length} /Kids [${kids.join(' ')}] >>`;

  let file = '%PDF-1.4\n';
  const table = objects.map((object, at) => {
    const row = `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
    return row;
  });
  const size = objects.length + 1;
  const end = `xref\n0 ${size}\n0000000000 65535 f \n${table.join('')}trailer\n<< /Size ${size} /Root 1 0 R >>`;
  return Buffer.from(`${file}${end}\nstartxref\n${file.length}\n%%EOF\n`, 'latin1');
}

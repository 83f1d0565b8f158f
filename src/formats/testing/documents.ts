import { type Contents, zipOf } from './files.ts';

const OFFICE = 'http://schemas.openxmlformats.org';
const RELATIONS = `${OFFICE}/officeDocument/2006/relationships`;
const NAMESPACES = Object.entries({
  w: `${OFFICE}/wordprocessingml/2006/main`,
  m: `${OFFICE}/officeDocument/2006/math`,
  r: RELATIONS,
  v: 'urn:schemas-microsoft-com:vml',
})
  .map(([prefix, address]) => `xmlns:${prefix}="${address}"`)
  .join(' ');

export const run = (text: string, style = '') => `<w:r><w:rPr>${style}</w:rPr><w:t>${text}</w:t></w:r>`;
export const paragraph = (text: string, style = '') =>
  `<w:p><w:pPr>${style}</w:pPr>${text.startsWith('<') ? text : run(text)}</w:p>`;
export const wordPart = (name: string, xml: string) => `<w:${name} ${NAMESPACES}>${xml}</w:${name}>`;
/** Shows `word/media/photo.png`. */
export const PICTURE = '<w:r><w:pict><v:shape><v:imagedata r:id="photo"/></v:shape></w:pict></w:r>';

export function docxOf(body: string[], parts: Contents = {}) {
  return zipOf({
    '[Content_Types].xml': `<Types xmlns="${OFFICE}/package/2006/content-types"><Default Extension="png" ContentType="image/png"/></Types>`,
    'word/_rels/document.xml.rels': `<Relationships xmlns="${OFFICE}/package/2006/relationships"><Relationship Id="photo" Type="${RELATIONS}/image" Target="media/photo.png"/></Relationships>`,
    'word/document.xml': wordPart('document', `<w:body>${body.join('')}</w:body>`),
    ...parts,
  });
}

export function odtOf(body: string[], styles = '', parts: Contents = {}) {
  return zipOf({
    mimetype: 'application/vnd.oasis.opendocument.text',
    'content.xml': `<office:document-content><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:text>${body.join('')}</office:text></office:body></office:document-content>`,
    ...parts,
  });
}

import { withoutDirectionMarks } from './whatsapp-lines.ts';

/** WhatsApp translates all that it writes itself, so these are stems of the commonest languages' words. */
const OMITTED =
  'omitted|ausgeschlossen|weggelassen|omitid[oa]s?|omis(?:es?)?|absente?|omess[ioa]|weggelaten|ocult[oa]|ocultad[oa]|jätetty pois|utelatt|utelämna|udeladt|pominięt|dahil edilmedi|tidak disertakan|Без медиафайлов|отсутствует|استبعاد|省略|メディアなし|미디어 파일 제외';
const MEDIA = 'm[eéí]di[aey]|medya|медиа|媒体|媒體|メディア|미디어|وسائط|מדיה|मीडिया';
const EDITED =
  'edited|bearbeitet|editó|editad[oa]|modifié|modificato|bewerkt|muokat|redigera|redigere|edytowan|düzenlendi|diedit|изменено|تعديل';
const ATTACHED =
  'attached|angehängt|adjunto|joint|allegato|bijgevoegd|anexado|liitetty|bifogad|vedlagt|załącz|terlampir|ekli|добавлен|مرفق';

const EDIT_MARKER = new RegExp(String.raw`\s?\u200e?<[^<>\n]{0,40}(?:${EDITED})[^<>\n]{0,20}>$`, 'iu');
const PLACEHOLDER = new RegExp(
  String.raw`^<[^<>\n]{0,40}(?:${OMITTED}|${MEDIA})[^<>\n]{0,30}>(?=\n|$)|(?:^|\s)\u200e[^\u200e\n]{0,30}(?:${OMITTED})$`,
  'iu',
);
const UNMARKED_PLACEHOLDER = /^(?:null|(?:image|video|audio|sticker|GIF|document|Contact card) omitted)$/i;
const IOS_FILE = /<[^<>:\n]{1,30}: ?([^<>\n]+\.\w{2,5})>/u;
const ANDROID_FILE = /^([^\n]{1,200}\.\w{2,5}) [(<]([^()<>\n]{1,40})[)>](?:\n|$)/u;
const IS_ATTACHED = new RegExp(ATTACHED, 'iu');
const DELETED = new RegExp(
  `^(?:${[
    'This message was deleted',
    'You deleted this message',
    'Diese Nachricht wurde gelöscht',
    'Du hast diese Nachricht gelöscht',
    'Se eliminó este mensaje',
    'Este mensaje fue eliminado',
    'Eliminaste este mensaje',
    'Ce message a été supprimé',
    'Vous avez supprimé ce message',
    'Questo messaggio è stato eliminato',
    'Hai eliminato questo messaggio',
    'Dit bericht is verwijderd',
    'U hebt dit bericht verwijderd',
    'Mensagem apagada',
    'Es[st]a mensagem foi apagada',
    'Você apagou esta mensagem',
    'Tämä viesti (?:on poistettu|poistettiin)',
    'Pesan ini (?:telah )?dihapus',
    'Anda menghapus pesan ini',
    'Данное сообщение удалено',
    'Missed (?:group )?(?:voice|video) call',
    'Waiting for this message',
  ].join('|')})\\.?$`,
  'iu',
);
const ENCRYPTION_NOTICE =
  /^(?:Messages|Nachrichten|Los mensajes|Les messages|I messaggi|Berichten|As mensagens) [^\n]{0,70}(?:end-to-end|Ende-zu-Ende|extremo a extremo|bout en bout|ponta a ponta)/;
/** The app writes these, but they say what the sender chose. */
const SHARED = /https?:\/\/|\n/;

export interface MessageContent {
  words: string;
  /** The name of a file that was sent. */
  fileName: string | null;
  /** Media was sent, and the export leaves it out. */
  isOmitted: boolean;
}

/** Parts the sender's words from what WhatsApp wrote in their name. */
export function readMessage(marked: string, hasFile: (name: string) => boolean): MessageContent {
  const text = marked.trim().replace(EDIT_MARKER, '');
  const plain = withoutDirectionMarks(text).trim();
  const ios = IOS_FILE.exec(plain);
  // Someone may have typed the same signs.
  if (
    ios?.[1] &&
    (hasFile(ios[1]) ||
      IS_ATTACHED.test(ios[0].split(':')[0] ?? '') ||
      /^\d{8}-/.test(ios[1]) ||
      text.includes('\u200e<'))
  ) {
    // A document is announced as "name.pdf • 3 pages".
    return {
      words: plain.replace(ios[0], '').replace(/^[^\n•]+\.\w{2,5}(?: • [^\n]*)? $/, ''),
      fileName: ios[1],
      isOmitted: false,
    };
  }
  const [line, name, remark = ''] = ANDROID_FILE.exec(plain) ?? [];
  if (line && name && (hasFile(name) || IS_ATTACHED.test(remark) || /-WA\d{4}/.test(name))) {
    const caption = plain.slice(line.length);
    return { words: caption === name ? '' : caption, fileName: name, isOmitted: false };
  }
  if (UNMARKED_PLACEHOLDER.test(plain)) return { words: '', fileName: null, isOmitted: true };
  const caption = text.replace(/^\u200e(?=<)/, '').replace(PLACEHOLDER, '');
  if (withoutDirectionMarks(caption).trim() !== plain) {
    return {
      words: withoutDirectionMarks(caption).replace(/^[^\n•]+\.\w{2,5} • [^\n]*$/, ''),
      fileName: null,
      isOmitted: true,
    };
  }
  const isNotice =
    (text.startsWith('\u200e') && !SHARED.test(plain)) ||
    DELETED.test(plain) ||
    ENCRYPTION_NOTICE.test(plain);
  return { words: isNotice ? '' : plain, fileName: null, isOmitted: false };
}

/** A placeholder in a language that is not known here still stands alone in angle brackets, time after time. */
export function repeatedPlaceholders(texts: string[]): Set<string> {
  const counts = new Map<string, number>();
  for (const text of texts.map((one) => withoutDirectionMarks(one).trim())) {
    if (/^<\p{L}[^<>:\n]{1,20} [^<>:\n]{2,30}>$/u.test(text)) counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  return new Set([...counts].filter(([, count]) => count >= 3).map(([text]) => text));
}

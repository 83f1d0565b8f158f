import type { ColumnRole } from '../types.ts';

export type FieldRole = Exclude<ColumnRole, 'other'> | 'created' | 'edited' | 'coordinates';

/** What people call the columns of a spreadsheet and the properties of a note, without accents. */
const NAMES: Record<FieldRole, string> = {
  text: `text, entry, entries, note, notes, body, content, contents, description, memory, memories, story, message,
    comment, comments, details, summary, log, what, what happened, event, thoughts, reflection, entry text, journal entry, diary entry,
    eintrag, notiz, notizen, inhalt, beschreibung, texte, contenu, entree, texto, nota, notas, entrada, contenido,
    descripcion, testo, tekst, notitie, anteckning, notatka, tresc, teksti, текст, запись, заметка, 内容, 本文, 日记, 日記, 내용`,
  title: `title, subject, heading, headline, name, note title, entry title, titel, betreff, uberschrift, titre,
    titulo, titolo, tytul, otsikko, заголовок, 标题, タイトル, 제목`,
  date: `date, when, datetime, date time, date and time, entry date, full date, timestamp, datum, fecha, data, dato,
    paivamaara, pvm, tarih, tanggal, дата, 日期, 日付, 날짜`,
  time: `time, time of day, hour, zeit, uhrzeit, heure, hora, ora, orario, tijd, tid, godzina, aika, время, 时间, 時間,
    時刻, 시간`,
  year: 'year, jahr, annee, ano, anno, jaar, rok, год',
  month: 'month, monat, mois, mes, mese, maand, месяц',
  day: 'day, jour, dia, giorno, dag, dzien, день',
  created: `created, created at, created on, created time, created date, date created, creation date, erstellt,
    erstellt am, erstellungszeit, cree le, date de creation, creado, fecha de creacion`,
  edited: `edited, edited at, modified, updated, updated at, date modified, last modified, last edited,
    last edited time, last updated, lastmod, zuletzt bearbeitet`,
  place: `place, places, location, where, city, town, venue, address, place name, ort, standort, wo, lieu, endroit,
    lugar, ubicacion, local, luogo, plaats, locatie, plats, sted, miejsce, paikka, место, 地点, 場所, 장소`,
  latitude: 'latitude, lat, breitengrad',
  longitude: 'longitude, lon, lng, long, langengrad',
  coordinates: 'coordinates, coords, gps',
  people: `people, person, persons, who, with, with whom, companions, attendees, participants, personen, leute, wer, mit,
    personnes, avec, personas, con, persone, pessoas, mensen, osoby, люди, 人物`,
  author: 'author, writer, sender, speaker, autor, auteur, autore, автор',
  tags: `tags, tag, labels, label, keywords, hashtags, topics, schlagworte, schlagworter, stichworte, stichworter,
    etiquettes, mots cles, etiquetas, etichette, tagi, теги, 标签, タグ, 태그`,
  starred: 'starred, star, favourite, favorite, favorit, favori, favorito',
  journal: 'journal, notebook, scope, diary, tagebuch, diario',
};

const ROLES = new Map(
  Object.entries(NAMES).flatMap(([role, names]) =>
    names.split(',').map((name) => [keyOf(name), role as FieldRole] as const),
  ),
);

/** Letter case, accents, punctuation and a remark in brackets make no difference. */
export function roleOfName(name: string): FieldRole | null {
  return ROLES.get(keyOf(name.slice(0, 100).replace(/[([].*/, ''))) ?? null;
}

function keyOf(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

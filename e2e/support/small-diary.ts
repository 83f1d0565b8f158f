import type { Page } from '@playwright/test';
import { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { importFile } from './diary.ts';
import { photoFile, type TestFile } from './media.ts';

const PLACES = {
  leeds: { placeName: 'Leeds', latitude: 53.8, longitude: -1.55 },
  york: { placeName: 'York', latitude: 53.96, longitude: -1.08 },
  lisbon: { placeName: 'Lisbon', latitude: 38.72, longitude: -9.14 },
};

function entry(instant: string, text: string, fields: object = {}) {
  return { uuid: instant, creationDate: `${instant}:00Z`, timeZone: 'UTC', text, ...fields };
}

const PHOTO = { identifier: 'TRAM', md5: 'tram', type: 'jpeg' };

const JOURNALS = {
  Home: [
    entry('2021-06-10T09:00', 'Coffee with Priya, who said the lease was signed.', {
      location: PLACES.leeds,
    }),
    entry('2022-03-05T18:00', 'Made marmalade with Bill. Bill said it would never set.', {
      tags: ['kitchen'],
    }),
    entry('2022-06-10T20:00', 'Walked the walls with Priya and William.', {
      location: PLACES.york,
      starred: true,
    }),
    entry('2023-06-10T07:30', 'Swam before work. William said I was mad.', { location: PLACES.leeds }),
    entry('2023-06-21T22:00', 'The last jar of marmalade went home with William.', { tags: ['kitchen'] }),
    entry('2023-06-22T08:00', 'اليوم كان الجو جميلا في الحديقة'),
  ],
  Trips: [
    entry('2023-09-02T15:00', 'Up the hill by tram with Priya.\n\n![](dayone-moment://TRAM)', {
      location: PLACES.lisbon,
      photos: [PHOTO],
    }),
  ],
};

const CHAT = [
  '25/06/2023, 09:00 - Noor: Picnic on Sunday?',
  '25/06/2023, 09:02 - Tomas: Only if it is dry',
  '25/06/2023, 09:03 - Noor: It will be',
  '25/06/2023, 17:40 - Tomas: It was not',
].join('\n');

async function dayOneExport(page: Page): Promise<TestFile> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [name, entries] of Object.entries(JOURNALS)) {
    await zip.add(`${name}.json`, new TextReader(JSON.stringify({ metadata: { version: '1.0' }, entries })));
  }
  await zip.add('photos/tram.jpeg', new Uint8ArrayReader(new Uint8Array((await photoFile(page)).buffer)));
  return { name: 'export.zip', mimeType: 'application/zip', buffer: Buffer.from(await zip.close()) };
}

/** Seven entries of 2021 to 2023 in two journals, with people, places, tags, a star and a photo, and a chat's day. */
export async function importSmallDiary(page: Page) {
  await importFile(page, await dayOneExport(page));
  await importFile(page, {
    name: 'WhatsApp Chat with Picnic.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from(CHAT),
  });
}

import { createMD5 } from 'hash-wasm';
import { streamOf } from '../../base/pieces.ts';
import { rangeOf, rewindingSource } from '../archive/byte-source.ts';
import { type Bytes, type SourceFile, sourceFile } from '../archive/source-file.ts';
import { instantOf, isoOf, wallClockAt } from '../dates/instants.ts';
import { parseTime } from '../dates/time-text.ts';
import { extensionFor } from '../media-types.ts';
import { plainName } from '../paths.ts';
import { Attachments } from '../reading/attachments.ts';
import { perDocument, type ReadContext, type Reader } from '../reading/context.ts';
import type { Document } from '../reading/document.ts';
import type { Entry } from '../reading/draft.ts';
import { taskItem } from '../text/escapes.ts';
import type { HtmlElement } from '../text/html.ts';
import { htmlToBody, htmlToText } from '../text/html-to-text.ts';
import { placeOf, unmapped } from '../text/values.ts';
import { enexEvents, type Texts } from './enex-stream.ts';

const MAPPED = ['title', 'content', 'updated', 'tag', 'latitude', 'longitude', 'place-name'];
const UNTITLED = /^(?:untitled(?: note)?|unbenannte notiz|sans titre|sin título)$/i;

interface Resource {
  md5: string;
  file: SourceFile;
  mediaType: string | undefined;
}

interface Note {
  texts: Texts;
  resources: Resource[];
  tasks: Texts[];
}

export const enex: Reader = {
  format: { id: 'enex', label: 'Evernote' },
  recognises: async (document) =>
    document.mayBe('enex', 'xml') && /^\s*(?:<[?!][^<>]*>\s*)*<en-export/.test(await document.head()),

  read: perDocument(async (document, context) => {
    await context.eachEntry(
      document,
      await notesIn(document, context),
      (note, where) => ({ ...entryOf(note, where, context), journal: plainName(document.path) }),
      (_, index) => `note ${index + 1}`,
    );
  }),
};

/** No attachment is kept in memory: each is a stretch of what a second pass over the file decodes. */
async function notesIn(document: Document, context: ReadContext): Promise<Note[]> {
  const decoded = rewindingSource(() => streamOf(resourceBytes(document.file)));
  const md5 = await createMD5();
  const notes: Note[] = [];
  let resources: Resource[] = [];
  let tasks: Texts[] = [];
  let [start, end] = [0, 0];
  for await (const event of enexEvents(document.file)) {
    if ('bytes' in event) {
      md5.update(event.bytes);
      end += event.bytes.length;
    } else if ('resource' in event) {
      const [offset, size] = [start, end - start];
      const mediaType = event.resource.get('mime')?.[0];
      const name =
        event.resource.get('file-name')?.[0] ??
        `attachment-${resources.length + 1}${extensionFor(mediaType ?? '')}`;
      const file = sourceFile(name, size, () => rangeOf(decoded, offset, size, name));
      resources.push({ md5: md5.digest(), file, mediaType });
      md5.init();
      start = end;
    } else if ('task' in event) {
      tasks.push(event.task);
    } else {
      notes.push({ texts: event.note, resources, tasks });
      tasks = [];
      resources = [];
    }
    await context.pause();
  }
  return notes;
}

async function* resourceBytes(file: SourceFile): AsyncGenerator<Bytes> {
  for await (const event of enexEvents(file)) if ('bytes' in event) yield event.bytes;
}

function entryOf({ texts, resources, tasks }: Note, where: string, context: ReadContext): Entry {
  const first = (name: string): string => texts.get(name)?.[0] ?? '';
  const attachments = new Attachments();
  const attach = ({ file, mediaType }: Resource): string => attachments.add(file, file.path, mediaType);
  const groups = taskGroups(tasks);
  const replace = ({ name, attribs }: HtmlElement): string | undefined => {
    // The element holds only a notice, for older versions of Evernote, that tasks are not supported.
    if (/--en-task-group:\s*true/.test(attribs.style ?? '')) {
      const id = /--en-id:\s*([^;\s]+)/.exec(attribs.style ?? '')?.[1] ?? '';
      const list = groups.get(id) ?? '';
      groups.delete(id);
      return `${list}\n`;
    }
    if (name === 'en-crypt') context.warn(where, 'An encrypted passage was left out.');
    if (name === 'en-crypt' || /display:\s*none/.test(attribs.style ?? '')) return ' ';
    if (name === 'en-todo') return attribs.checked === 'true' ? '- [x] ' : '- [ ] ';
    if (name !== 'en-media') return undefined;
    const resource = resources.find(({ md5 }) => md5 === attribs.hash?.toLowerCase());
    return ` ${resource ? attach(resource) : attachments.add(undefined, `${attribs.type ?? 'file'} ${attribs.hash ?? ''}`)} `;
  };
  const body: Entry =
    tasks.length === 0
      ? htmlToBody(first('content'), { replace })
      : { text: [htmlToText(first('content'), { replace }), ...groups.values()].join('\n\n') };
  resources.forEach(attach);

  const created = instantOfStamp(first('created'));
  if (created === null && first('created')) context.warnUndated(where, first('created'));
  return {
    title: UNTITLED.test(first('title')) ? null : first('title'),
    ...body,
    when: wallClockAt(created),
    createdAt: isoOf(created),
    editedAt: isoOf(instantOfStamp(first('updated'))),
    sourceId: first('created'),
    place: placeOf(first('place-name'), first('latitude'), first('longitude')),
    tags: texts.get('tag'),
    attachments,
    extra: unmapped(
      Object.fromEntries([...texts].map(([name, values]) => [name, values.join(', ')])),
      MAPPED,
    ),
  };
}

/** A Markdown task list for each of a note's groups of tasks, by the group's id. */
function taskGroups(tasks: Texts[]): Map<string, string> {
  const field = (task: Texts, name: string): string => task.get(name)?.[0] ?? '';
  const groups = new Map<string, string>();
  for (const task of tasks.toSorted((a, b) =>
    field(a, 'sortweight').localeCompare(field(b, 'sortweight'), 'en'),
  )) {
    const id = field(task, 'taskgroupnotelevelid');
    const due = wallClockAt(instantOfStamp(field(task, 'duedate')), field(task, 'timezone'))?.slice(0, 10);
    const item = taskItem(
      field(task, 'title') + (due ? ` (due ${due})` : ''),
      field(task, 'taskstatus') === 'completed',
    );
    groups.set(id, `${groups.get(id) ?? ''}\n${item}`.trimStart());
  }
  return groups;
}

/** `20241222T222542Z`, or as some Macs wrote it, `20180306T91108 AMZ`. */
function instantOfStamp(stamp: string): number | null {
  const match = /^(\d{4})(\d\d)(\d\d)T(\d\d?)(\d\d)(\d\d)(\s?[ap]\.?m\.?)?Z?$/i.exec(stamp);
  if (!match) return instantOf(stamp);
  const [, year, month, day, hour, minute, second, marker = ''] = match;
  return instantOf(`${year}-${month}-${day}T${parseTime(`${hour}:${minute}:${second}${marker}`)}Z`);
}

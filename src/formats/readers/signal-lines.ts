import { decodeLink } from '../paths.ts';

export interface SignalMessage {
  line: number;
  stamp: string;
  /** Null for what Signal wrote. */
  sender: string | null;
  text: string;
  /** Names or paths. An empty one stands for a file that the export does not name. */
  files: string[];
  quote?: string;
  reactions?: string;
}

interface Conversation {
  name?: string;
  messages: SignalMessage[];
}

interface Stamped {
  line: number;
  stamp: string;
  rest: string;
}

const HEADER = /^(Conversation|From|To|Type|Sent|Received|Attachment|Reaction|Edited): (.*)$/;
const BACKUP_STAMP =
  /^\[(\d{4}-\d\d-\d\d \d\d:\d\d(?::\d\d)?|\p{L}+\.? \d\d, \d{4} [\d:]{8})\] (?=<.+?> |\*\*\* )/u;
const MARKDOWN_STAMP = /^\[(\d{4}-\d\d-\d\d,? \d\d:\d\d(?::\d\d)?)\] (?=[^:]{1,80}:(?: |$))/;
const SHORT_STAMP = /^(\d{4}-\d\d-\d\d \d\d:\d\d) (?=[^:]{1,80}:(?: |$))/;
const SHORT_DETAILS =
  /^\[(?=reply to |edited[,\]]|\d+ attachments?\])(?:reply to .{1,80}? on [\d :-]{16}(?:, )?)?(?:edited(?:, )?)?(?:(\d{1,3}) attachments?)?\] ?/;
const MEDIA_LINK = /!?\[[^[\]\n]*\]\((\.\.?\/[^\n]{1,300}?)\)(?= {2}|$)|\(\w[\w ]{0,30} not exported\)/gm;
const CALL_OR_DELETED =
  /^(?:(?:Incoming|Outgoing|Missed) (?:\w+ )?call(?: \([^()]*\))?|\(This message was deleted\))$/;

/** Null unless the text is one of the exporters'. Two of them look like a journal, and need more proof than a stamp. */
export function readSignalText(text: string, isKnownAsChat: boolean): Conversation | null {
  if (!/^\s*(?:Conversation: |From: |Type: |\[|\d{4}-)/.test(text)) return null;
  const lines = text.split('\n');
  const first = lines.findIndex((line) => line.trim() !== '');
  const opening = lines[first] ?? '';
  if (HEADER.test(opening)) return readBlocks(lines);
  if (BACKUP_STAMP.test(opening)) return { messages: splitAt(BACKUP_STAMP, lines).map(backupMessage) };
  if (MARKDOWN_STAMP.test(opening)) {
    const stamped = splitAt(MARKDOWN_STAMP, lines);
    const isChat = isKnownAsChat || stamped.some(({ rest }) => /^Me: .* {2}$/m.test(rest));
    return isChat ? { messages: stamped.map(markdownMessage) } : null;
  }
  const stamped = SHORT_STAMP.test(opening) ? splitAt(SHORT_STAMP, lines) : [];
  const isChat = stamped.some(({ rest }) => /^You:|^[^:]+: \[[\w-]+ message\]/.test(rest));
  return isChat ? { messages: stamped.map(shortMessage) } : null;
}

/** Exporters tell namesakes apart by a phone number, a user name or an id in brackets. */
export function withoutDetail(name: string): string {
  return name.replace(/ \((?:\+[\d ]+|group|_id\d+|[\da-f-]{36}|\w+\.\d{2,})\)$/, '').trim();
}

function splitAt(stamp: RegExp, lines: string[]): Stamped[] {
  const found: Stamped[] = [];
  for (const [index, line] of lines.entries()) {
    const match = stamp.exec(line);
    const last = found.at(-1);
    if (match) found.push({ line: index + 1, stamp: match[1] ?? '', rest: line.slice(match[0].length) });
    else if (last) last.rest += `\n${line}`;
  }
  return found;
}

/** sigtop's default: a block of header lines, and then the words. */
function readBlocks(lines: string[]): Conversation | null {
  const blocks: { line: number; headers: [string, string][]; body: string[] }[] = [];
  for (let index = 0; index < lines.length; index++) {
    const headers = lines[index - 1]?.trim() ? [] : headersAt(lines, index);
    const has = (wanted: string): boolean => headers.some(([name]) => name === wanted);
    if (has('Type') && (has('Sent') || has('Received'))) {
      blocks.push({ line: index + 1, headers, body: [] });
      index += headers.length - 1;
    } else if (blocks.length > 0) blocks.at(-1)?.body.push(lines[index] ?? '');
    else if (lines[index]?.trim() && !lines[index]?.startsWith('Conversation: ')) return null;
  }
  if (blocks.length === 0) return null;
  const name = withoutDetail(lines.find((line) => line.startsWith('Conversation: '))?.slice(14) ?? '');
  return { name, messages: blocks.map(({ line, headers, body }) => blockMessage(line, headers, body)) };
}

function headersAt(lines: string[], start: number): [string, string][] {
  const headers: [string, string][] = [];
  for (let index = start; ; index++) {
    const [, name, value = ''] = HEADER.exec(lines[index] ?? '') ?? [];
    if (!name) return headers;
    headers.push([name, value.trim()]);
  }
}

function blockMessage(line: number, headers: [string, string][], body: string[]): SignalMessage {
  const all = (wanted: string): string[] =>
    headers.flatMap(([name, value]) => (name === wanted ? value : []));
  const [type] = all('Type');
  const written = body.join('\n').trim();
  const text = all('Edited').length > 0 ? latestVersion(written) : written;
  const quoted = /^> From: .*\n> Sent: .*(?:\n>.*)*/.exec(text)?.[0] ?? '';
  const sender = withoutDetail(all('From')[0] ?? (type === 'outgoing' ? 'You' : ''));
  return {
    line,
    stamp: [...all('Sent'), ...all('Received')].find((stamp) => stamp !== 'unknown') ?? '',
    sender: type === 'incoming' || type === 'outgoing' || written !== '' ? sender : null,
    text: text.slice(quoted.length),
    files: all('Attachment').map((file) => file.replace(/ \([^()]*\)$/, '').replace(/^no filename$/, '')),
    quote: withoutMark(quoted).split('\n\n').slice(1).join('\n\n'),
    reactions: all('Reaction').map(withoutDetail).join(', '),
  };
}

/** The versions of an edited message come newest first, each behind a bar and with headers of its own. */
function latestVersion(history: string): string {
  const [latest = ''] = withoutMark(history).split(/\n\nVersion: \d+\n/);
  return latest.split('\n\n').slice(1).join('\n\n');
}

function withoutMark(text: string): string {
  return text.replace(/^[>|] ?/gm, '');
}

function splitSender(rest: string): [string, string] {
  const colon = rest.indexOf(':');
  return [rest.slice(0, colon), rest.slice(colon + 1).replace(/^ /, '')];
}

/** sigtop's short form. */
function shortMessage({ line, stamp, rest }: Stamped): SignalMessage {
  const [sender, text] = splitSender(rest);
  const [details = '', files = 0] = SHORT_DETAILS.exec(text) ?? [];
  return {
    line,
    stamp,
    sender: /^\[[\w-]* message\]\s*$/.test(text) ? null : sender,
    text: text.slice(details.length),
    files: Array.from({ length: Number(files) }, () => ''),
  };
}

/** signal-export's Markdown, in which the words themselves are as they were typed. */
function markdownMessage({ line, stamp, rest }: Stamped): SignalMessage {
  const [sender, whole] = splitSender(rest);
  const [quoted = '', quote = ''] = /^ *\n(?:\n|>\n)((?:>.*\n)+)/.exec(whole) ?? [];
  const files: string[] = [];
  const words = whole.slice(quoted.length).replace(MEDIA_LINK, (_, path?: string) => {
    files.push(decodeLink(path ?? ''));
    return '';
  });
  const [reacted = '', reactions] = /\n\(- (.+) -\)/.exec(words) ?? [];
  const text = words.replace(reacted, '').trim();
  const isNotice = CALL_OR_DELETED.test(text);
  return {
    line,
    stamp,
    sender: isNotice ? null : sender,
    text,
    files,
    quote: withoutMark(quote).trim(),
    reactions,
  };
}

/** signalbackup-tools writes a chat as IRC would. */
function backupMessage({ line, stamp, rest }: Stamped): SignalMessage {
  const sent = /^\*\*\* <(.+?)> sent (?:file(?: "(.+)")?|"(.+)")/.exec(rest);
  if (sent) return { line, stamp, sender: sent[1] ?? '', text: '', files: [sent[2] ?? sent[3] ?? ''] };
  const [opening = '', sender = null] = /^<(.+?)> /.exec(rest) ?? [];
  return { line, stamp, sender, text: rest.slice(opening.length), files: [] };
}

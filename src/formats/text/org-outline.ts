/** A heading with all that lies under it. The file itself is one of level 0. */
export interface OrgNode {
  level: number;
  line: number;
  title: string;
  tags: string[];
  /** From its drawer, or the file's `#+name:` lines. Names are in lower case. */
  properties: Record<string, string | undefined>;
  /** Its CLOSED, SCHEDULED and DEADLINE line. */
  planning: string;
  body: string[];
  children: OrgNode[];
}

const DEEPEST_LEVEL = 50;
const HEADING = /^(\*+)(?:[ \t]+(.*)|(?<=\*\*))$/;
const TAGS = /(?:^|[ \t]):((?:[\p{L}\p{N}_@#%-]+:)+)$/u;
const SETTING = /^\s*#\+(?!begin_|end_|caption|results)(\w+):(.*)$/i;
const PROPERTY = /^\s*:([^\s:]+):(.*)$/;
const PLANNING = /^\s*(?:CLOSED|SCHEDULED|DEADLINE): *[[<]/;
/** What Org writes in a logbook, as opposed to the notes that a person adds there. */
const CLOCK = /^\s*(?:CLOCK: \[|- State "\w+" +from .*\]$)/;
const MODE_LINE = /^#.*-\*-.*-\*-/;

function nodeAt(level: number, line: number, heading = ''): OrgNode {
  const [written = '', tags = ''] = TAGS.exec(heading.slice(-300)) ?? [];
  const title = heading.slice(0, heading.length - written.length).trim();
  return {
    level,
    line,
    title,
    tags: tags.split(':').filter(Boolean),
    properties: {},
    planning: '',
    body: [],
    children: [],
  };
}

export function parseOrg(text: string): OrgNode {
  const root = nodeAt(0, 1);
  const open = [root];
  let node = root;
  let within: 'properties' | 'logbook' | 'block' | null = null;
  for (const [index, whole] of text.split('\n').entries()) {
    const line = whole.trimEnd();
    const [, stars, heading] = HEADING.exec(line) ?? [];
    const [, name, value = ''] = (within === 'properties' ? PROPERTY : SETTING).exec(line) ?? [];
    const mark = line.trim().toLowerCase();
    if (stars) {
      node = nodeAt(Math.min(stars.length, DEEPEST_LEVEL), index + 1, heading);
      while ((open.at(-1)?.level ?? 0) >= node.level) open.pop();
      open.at(-1)?.children.push(node);
      open.push(node);
      within = null;
    } else if (within === 'block' || /^#\+begin_(?:src|example)/.test(mark)) {
      node.body.push(line);
      within = mark.startsWith('#+end_') ? null : 'block';
    } else if (mark === ':properties:') within = 'properties';
    else if (mark === ':logbook:') within = 'logbook';
    else if (mark === ':end:') within = null;
    else if (name) {
      const { properties } = within === 'properties' ? node : root;
      const key = name.toLowerCase();
      properties[key] = Object.hasOwn(properties, key) ? `${properties[key]} ${value.trim()}` : value.trim();
    } else if (node.body.length === 0 && PLANNING.test(line)) node.planning += `${line.trim()} `;
    else if (!CLOCK.test(line) && !MODE_LINE.test(line)) node.body.push(line);
  }
  root.title = root.properties.title ?? '';
  root.tags = (root.properties.filetags ?? '').split(/[:\s]+/).filter(Boolean);
  return root;
}

import { once } from 'es-toolkit';
import type { Span } from '../../../diary/memory.ts';

const COMPUTING_WORD =
  /\b(?:apps?|plug-?ins?|folders?|files|(?:a|the|this|that|each) file|settings|sidebar|toolbar|hotkeys?|keyboard|clicks?|right-click|markdown|syntax|browser|desktop|sync|config|command (?:line|palette)|install(?:ed)?|download|upload|editor|tabs?|pane|backlinks?|database|server|software|spreadsheet|repository|script|enable|disable|url|api|css|html|json)\b|`[^`\n]+`/gi;
/** With so many different ones, a whole note is about computing. */
const LEAST_WORDS_OF_NOTE = 3;
/** And they must not be the few that any long entry has. */
const MOST_CHARS_PER_WORD = 400;
const REACH_CHARS = 80;
const WORKED_IN = /\b(?:in|via|through|across) $/i;
const WRITER = /\b(?:I|[Ww]e|[Mm]y|[Oo]ur|me|us)\b/;
const PRESENCE =
  /\b(?:live[ds]?|living|stay(?:ed|ing)?|arrived|landed|born|back|here|based|office|team|meeting|met|conference|lunch|dinner|day|night|week|weekend|holiday) (?:\w+ )?\w+ $/i;

/**
 * Tells, of a name after "in", whether it is a program or a part of one: "shown in Finder". It is where its
 * sentence speaks of computing, or where the whole note does and the sentence is not about the writer.
 */
export function programTest(text: string): (name: Span) => boolean {
  const isTechnicalNote = once(() => {
    const words = text.toLowerCase().match(COMPUTING_WORD) ?? [];
    return new Set(words).size >= LEAST_WORDS_OF_NOTE && words.length * MOST_CHARS_PER_WORD >= text.length;
  });

  return ({ start, end }) => {
    const lead = text.slice(Math.max(0, start - REACH_CHARS), start);
    const before = lead.split(/[.!?]\s|\n/).at(-1) ?? '';
    if (!WORKED_IN.test(before) || PRESENCE.test(before)) return false;
    const [after = ''] = text.slice(end, end + REACH_CHARS).split(/[.!?]\s|\n/);
    const sentence = `${before} ${after}`;
    if (sentence.search(COMPUTING_WORD) >= 0) return true;
    return isTechnicalNote() && !WRITER.test(sentence);
  };
}

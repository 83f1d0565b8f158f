import { once } from 'es-toolkit';
import type { Span } from '../../../diary/memory.ts';
import { wordSet } from '../../words.ts';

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

const USED_WITH =
  /\b(?:us(?:e[ds]?|ing)|compatib\w+|integrat\w+|familiar|buil[dt]|made|created|generated|open(?:ed)?|combination|sync(?:ed|s)?)\b(?: \S+){0,3} with $/i;
const MET_WITH =
  /\b(?:meet(?:ing)?|met|call|chat|lunch|coffee|dinner|talk(?:ed)?|spoke|speak|discuss\w*|review\w*|pair\w*|check(?:ed)?|session|up|work(?:ed|ing))\b(?: \S+){0,3} with $/i;
/** What a program does or has as readily as a person. "Said" and "asked" are not here. */
const IMPERSONAL_BEFORE = /(?:\b(?:with|to|from) |^[\s>*_#-]*|: )$/i;
const IMPERSONAL_AFTER = /^(?:['’]s\b| (?:is|has|can|will|and|was|supports?|\w+(?:ated|ized))\b)/;

/** Programs and languages that notes speak of without a word of computing near. None is also a common first name. */
const PROGRAMS =
  wordSet(`obsidian logseq roam notion evernote onenote todoist trello asana jira confluence slack zoom
  discord whatsapp gmail outlook excel powerpoint figma photoshop lightroom zotero anki readwise github gitlab git docker
  kubernetes terraform ansible linux ubuntu debian macos windows android firefox chrome vim neovim emacs xcode
  python javascript typescript rust kotlin haskell clojure react vue node postgres postgresql redis mongodb sqlite
  nginx azure unicode markdown latex dropbox spotify youtube twitter instagram facebook reddit chatgpt`);

export function isKnownProgram(key: string): boolean {
  return PROGRAMS.has(key);
}

export interface ProgramTests {
  /** For a name after "in": "shown in Finder". */
  isWorkedIn(name: Span): boolean;
  /** For a name that would pass for a person's: "compatible with Datomic", "Datomic can save". */
  isUsed(name: Span): boolean;
}

/**
 * Tells whether a name is a program or a part of one. It is where its sentence speaks of computing, or where the whole
 * note does and the sentence is not about the writer. People turn up in such sentences too, so for them it takes more.
 */
export function programTests(text: string): ProgramTests {
  const isTechnicalNote = once(() => {
    const words = text.toLowerCase().match(COMPUTING_WORD) ?? [];
    return new Set(words).size >= LEAST_WORDS_OF_NOTE && words.length * MOST_CHARS_PER_WORD >= text.length;
  });

  function sentenceAround({ start, end }: Span): [before: string, after: string] {
    const lead = text.slice(Math.max(0, start - REACH_CHARS), start);
    const [after = ''] = text.slice(end, end + REACH_CHARS).split(/[.!?]\s|\n/);
    return [lead.split(/[.!?]\s|\n/).at(-1) ?? '', after];
  }

  return {
    isWorkedIn(name) {
      const [before, after] = sentenceAround(name);
      if (!WORKED_IN.test(before) || PRESENCE.test(before)) return false;
      const sentence = `${before} ${after}`;
      return sentence.search(COMPUTING_WORD) >= 0 || (isTechnicalNote() && !WRITER.test(sentence));
    },

    isUsed(name) {
      const [before, after] = sentenceAround(name);
      if (USED_WITH.test(before))
        return isTechnicalNote() || `${before} ${after}`.search(COMPUTING_WORD) >= 0;
      if (MET_WITH.test(before) || !IMPERSONAL_BEFORE.test(before) || WRITER.test(before)) return false;
      return (/\w $/.test(before) || IMPERSONAL_AFTER.test(after)) && isTechnicalNote();
    },
  };
}

import { stemmer } from 'stemmer';

// A diary is written in the past tense and asked in the present: "what did I buy". Forms that are also
// common words of their own (bit, left, rose, saw) are left out.
const FORMS = `become became|begin began begun|bite bitten|bleed bled|blow blew blown|break broke broken
  bring brought|build built|burn burnt|buy bought|catch caught|child children|choose chose chosen|come came
  dig dug|draw drew drawn|dream dreamt|drink drank|drive drove driven|eat ate eaten|fall fell fallen|feed fed
  feel felt|fight fought|find found|fly flew flown|foot feet|forget forgot forgotten|forgive forgave forgiven
  freeze froze frozen|give gave given|go went gone|grow grew grown|hang hung|hear heard|hide hid hidden
  hold held|keep kept|know knew known|learn learnt|lend lent|lose lost|make made|man men|meet met|mouse mice
  pay paid|ride rode ridden|ring rang|run ran|say said|see seen|sell sold|send sent|shake shook|sing sang sung
  sink sank|sit sat|sleep slept|speak spoke spoken|spend spent|stand stood|steal stole stolen|sting stung
  swim swam swum|take took taken|teach taught|tell told|think thought|throw threw thrown|tooth teeth
  wake woke woken|wear wore worn|win won|woman women|write wrote written`;

/** English inflections that no stemmer can undo, each with its plain form. */
const IRREGULAR: ReadonlyMap<string, string> = new Map(
  FORMS.split(/\||\n +/).flatMap((group) => {
    const [plain = '', ...forms] = group.split(' ');
    return forms.map((form) => [form, plain] as const);
  }),
);

export function stemOf(folded: string): string {
  return /^[a-z]{3,}$/.test(folded) ? stemmer(IRREGULAR.get(folded) ?? folded) : folded;
}

import type { Claim, Reader } from '../../diary/reader.ts';
import { parseManifest } from '../manifest.ts';
import { type Runtime, wrongResults } from '../runtime.ts';
import { openFinder } from './finder.ts';
import { openJudge } from './judge.ts';
import { CarefulManifestSchema } from './manifest.ts';

/** More than the models' tokens hold of real text. It bounds the work of tokenising. */
const MAX_CHARACTERS = 4000;
/** Below this support no answer would be given, so the finder is spared. */
const WORTH_FINDING = { words: -2, occasion: -0.5 };
/** All before the verb: without it, "when did I skate" is "did I skate". */
const QUESTION_WORDS = /^.*?\b(?=(?:did|do|does|was|were|is|are|have|has|had|will)\b)/i;
const ASKS_FOR_A_TIME = /^(?:when|how long ago|what|which)/i;

const CHECK = {
  text: 'Bought a second-hand bicycle for £85 and rode it home.',
  question: 'How much did I pay for the bicycle?',
  answer: '85',
  untrue: 'swimming in the sea',
};

/** The calibration is fitted to these very words. */
function questionFor({ text, kind }: Claim): string {
  const asked = text.replace(/\?$/, '');
  if (kind === 'description') return `Does this diary entry describe "${asked}"?`;
  if (kind === 'words') return `Does this diary entry answer the question "${asked}?"`;
  return `According to this diary entry, ${asked.replace(QUESTION_WORDS, '')}?`;
}

function isWorthFinding({ text, kind }: Claim, support: number): boolean {
  if (kind === 'description' || support < WORTH_FINDING[kind]) return false;
  return kind === 'words' || ASKS_FOR_A_TIME.test(text);
}

/** One model judges whether the passage bears the claim out, and another finds the words. */
export async function openCarefulReader(runtime: Runtime): Promise<Reader> {
  const manifest = parseManifest(CarefulManifestSchema, runtime.manifest);
  const judge = await openJudge(runtime, manifest.judge);
  const find = await openFinder(runtime, manifest.finder);
  return {
    modelId: manifest.id,
    calibration: manifest.calibration,
    async read(claim, passage) {
      const entry = passage.text.slice(0, MAX_CHARACTERS);
      const support = await judge(entry, questionFor(claim));
      if (!isWorthFinding(claim, support)) return { support, answer: null };
      await runtime.makeWay?.();
      return { support, answer: await find(entry, claim.text) };
    },
  };
}

export async function openCheckedCarefulReader(runtime: Runtime): Promise<Reader> {
  const reader = await openCarefulReader(runtime);
  const passage = { text: CHECK.text, cache: null };
  const { support, answer } = await reader.read({ text: CHECK.question, kind: 'words' }, passage);
  const untrue = await reader.read({ text: CHECK.untrue, kind: 'description' }, passage);
  const isFound =
    answer && answer.margin > 0 && CHECK.text.slice(answer.start, answer.end).endsWith(CHECK.answer);
  if (isFound && support > 0 && untrue.support < 0) return reader;
  throw wrongResults();
}

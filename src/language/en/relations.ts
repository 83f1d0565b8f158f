import type { Relations, Setting } from '../relations.ts';
import { areRivals, ROLES, takesSeveral } from './roles.ts';
import { claimIn, claimingContext } from './statements.ts';

const SETTINGS: Record<Setting, RegExp> = {
  colleague:
    /\b(?:at work|from work|after work|shift|handover|rota|office|meeting|ward|staff|patients?|clients?|deadline)\b/i,
  dentist: /\bdentist\b/i,
  doctor: /\b(?:GP|the doctor['’]?s?|the surgery)\b/,
  therapist: /\b(?:therapy|therapist|counselling)\b/i,
};

export const relations: Relations = {
  claimIn,
  claimingContext,
  settingsOf: (text) =>
    (Object.keys(SETTINGS) as Setting[]).filter((setting) => SETTINGS[setting].test(text)),
  listGap: /^(?:,| and| &) $/,
  ownRelation: /^(?:my|our) /i,
  relation: new RegExp(
    `\\b(?:my|our|\\p{L}+['’]s) (?:\\p{L}+ )??(?:${ROLES.join('|')})s?(?![\\p{L}-])`,
    'iu',
  ),
  stageOfLife:
    /^(?:university|uni|college|school|lockdown|pandemic|childhood|pregnancy|sabbatical|internship|honeymoon|retirement)$/,
  takesSeveral,
  areRivals,
};

import { wordSet } from '../words.ts';

export const STOP_WORDS = wordSet(
  `a about after again all also am an and any are as at be because been before being between both but by
  can could did didn't do does doesn't doing don't during each ever for from get go goes going gone got had has have having he
  her here hers herself him himself his how i i'd i'll i'm i've if in into is isn't it its itself just me
  more most much my myself no nor not of off on once only onto or other our ours ourselves out over own she
  should so some such than that the their theirs them themselves then there these they they'd they're
  they've this those through to too under until up us very was wasn't we we'd we'll we're we've went were weren't
  what when where which while who whom whose why with would you you'd you'll you're you've your yours
  yourself`,
);

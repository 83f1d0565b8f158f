import type { ReactNode } from 'react';
import { version } from '../../../package.json';
import { Hint, Section } from '../kit/Layout.tsx';

export function AboutSection(): ReactNode {
  return (
    <Section title="About">
      <p>
        Whenabouts {version} is free software under the MIT licence. It has no account, no server and no
        telemetry: your diary never leaves this device unless you export it.
      </p>
      <Hint>
        Search by meaning runs intfloat/e5-small-v2 (Wang and others, Microsoft; MIT licence) with small
        additions trained for when, where, who and what. Other languages runs
        sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 (Reimers and Gurevych; Apache 2.0 licence)
        with additions of its own. Careful reading runs google/flan-t5-base (Google; Apache 2.0 licence) and
        deepset/roberta-base-squad2 (deepset; CC BY 4.0), both rounded to 8 bits. The typefaces are Literata
        and Inter (SIL Open Font License), the icons are from Lucide (ISC licence), the map’s outlines are
        from Natural Earth (public domain), and its towns are from GeoNames (CC BY 4.0).{' '}
        <a href="third-party-notices.txt">All credits and licences</a>
      </Hint>
    </Section>
  );
}

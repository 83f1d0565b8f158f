import type { ReactNode } from 'react';
import { Screen } from '../kit/Layout.tsx';
import { FactSection, NewFactButton, ReviewSection } from './FactSections.tsx';
import { InquirySection } from './InquirySection.tsx';
import { LogSection } from './LogSection.tsx';
import { ProposalSection } from './ProposalSection.tsx';
import { TestSection } from './TestSection.tsx';

export function TeachScreen(): ReactNode {
  return (
    <Screen
      title="Teach"
      lead="A diary seldom says who your brother is, or when university was. Say it once here, and you can search that way."
      actions={<NewFactButton />}
    >
      <InquirySection />
      <ReviewSection />
      <ProposalSection />
      <FactSection />
      <TestSection />
      <LogSection />
    </Screen>
  );
}

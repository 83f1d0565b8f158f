import { AudioLines, Captions, FileText, Info, Paperclip, ScanText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Origin } from '../../diary/annexes.ts';
import styles from './OriginLabel.module.css';
import { formatMoment } from './origins.ts';

const SOURCES = {
  pdf: { Icon: FileText, lead: 'From' },
  pictures: { Icon: ScanText, lead: 'Read by machine from' },
  speech: { Icon: AudioLines, lead: 'Transcribed from' },
  name: { Icon: Paperclip, lead: 'The name of a file' },
  caption: { Icon: Captions, lead: 'A caption' },
  detail: { Icon: Info, lead: 'Imported with this entry' },
};

/** Says that some words are a file's or a label's, and not what was written in the entry. */
export function OriginLabel({ origin: { by, file, page, seconds } }: { origin: Origin }): ReactNode {
  const { Icon, lead } = SOURCES[by];
  return (
    <span className={styles.origin}>
      <Icon aria-hidden />
      <span>
        {lead} {file && <bdi>{file.name}</bdi>}
        {page !== undefined && `, page ${page}`}
        {seconds !== undefined && `, at ${formatMoment(seconds)}`}
      </span>{' '}
    </span>
  );
}

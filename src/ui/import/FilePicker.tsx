import { FileUp, FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { InputFile } from '../../engine/contract.ts';
import { Button, FileButton } from '../kit/Button.tsx';
import { classes } from '../kit/classes.ts';
import { Hint, Row } from '../kit/Layout.tsx';
import styles from './Import.module.css';
import { inputsOf } from './offered-files.ts';
import { pickFolder } from './pick-folder.ts';

interface FilePickerProps {
  /** Steps back while a preview or an import has the screen. */
  isCompact: boolean;
  isDisabled: boolean;
  onFiles: (files: InputFile[]) => void;
}

export function FilePicker({ isCompact, isDisabled, onFiles }: FilePickerProps): ReactNode {
  const shared = { disabled: isDisabled, size: isCompact ? 'small' : 'medium' } as const;
  return (
    <div className={classes(!isCompact && styles.picker)}>
      {!isCompact && <p className={styles.invitation}>Drop a file, a ZIP or a folder here</p>}
      <Row>
        <FileButton
          {...shared}
          multiple
          icon={FileUp}
          variant={isCompact ? 'secondary' : 'primary'}
          onFiles={(files) => onFiles(inputsOf(files))}
        >
          Choose files
        </FileButton>
        <Button {...shared} icon={FolderOpen} onClick={() => pickFolder(onFiles)}>
          Choose a folder
        </Button>
      </Row>
      {!isCompact && <Hint>You will see what it holds before anything is saved.</Hint>}
    </div>
  );
}

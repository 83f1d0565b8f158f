import { useMutation } from '@tanstack/react-query';
import { Gauge } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BackendChoice, PackStatus } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { Button } from '../kit/Button.tsx';
import { SelectField } from '../kit/Fields.tsx';
import { Hint, Row, Section } from '../kit/Layout.tsx';
import { Loaded } from '../kit/States.tsx';
import { showError } from '../kit/toast.tsx';
import { DeviceTestResults } from './DeviceTestResults.tsx';
import { ModelNotice } from './ModelNotice.tsx';
import { useEncoderStatus } from './use-encoder-status.ts';
import { BACKEND_NAMES, describeGpu, describeUse } from './wording.ts';

const CHOICES: { value: BackendChoice; label: string }[] = [
  { value: 'auto', label: 'Automatic' },
  { value: 'wasm', label: BACKEND_NAMES.wasm },
  { value: 'webgpu', label: BACKEND_NAMES.webgpu },
];

export function EncoderSection(): ReactNode {
  return (
    <Section title="Search model" lead="It finds entries by their meaning, and runs on this device alone.">
      <Loaded query={useEncoderStatus()}>{(status) => <EncoderControls status={status} />}</Loaded>
    </Section>
  );
}

function EncoderControls({ status }: { status: PackStatus }): ReactNode {
  const test = useMutation({
    mutationFn: () => engine.encoder.testDevice(),
    onError: (error) => showError(error),
  });
  return (
    <>
      <ModelNotice />
      {status.phase !== 'failed' && (
        <p role="status">{test.isPending ? 'Testing. This takes a few seconds…' : describeUse(status)}</p>
      )}
      <SelectField
        label="Run it on"
        value={status.choice}
        options={CHOICES}
        hint={describeGpu(status)}
        disabled={test.isPending}
        onChange={(choice) => void engine.encoder.choose(choice).catch(showError)}
      />
      <Row>
        <Button icon={Gauge} disabled={test.isPending} onClick={() => test.mutate()}>
          Test this device
        </Button>
        <Hint>Times both, and keeps the faster for indexing and for searching.</Hint>
      </Row>
      {status.test && <DeviceTestResults test={status.test} />}
    </>
  );
}

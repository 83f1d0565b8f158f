import { Square } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../../kit/Button.tsx';
import type { Microphone } from './microphone.ts';
import styles from './RecordingBar.module.css';

const TICK_MS = 100;
const BARS = 96;

interface Heard {
  seconds: number;
  /** From 0 to 1, the latest first. */
  levels: number[];
}

function useHeard(stream: MediaStream): Heard {
  const [heard, setHeard] = useState<Heard>({ seconds: 0, levels: Array<number>(BARS).fill(0) });
  useEffect(() => {
    const startedAt = performance.now();
    const context = new AudioContext();
    const analyser = context.createAnalyser();
    context.createMediaStreamSource(stream).connect(analyser);
    const samples = new Float32Array(analyser.fftSize);
    const timer = setInterval(() => {
      analyser.getFloatTimeDomainData(samples);
      const level = Math.sqrt(Math.min(1, Math.max(...samples)));
      const seconds = Math.floor((performance.now() - startedAt) / 1000);
      setHeard(({ levels }) => ({ seconds, levels: [level || 0, ...levels.slice(0, -1)] }));
    }, TICK_MS);
    return () => {
      clearInterval(timer);
      void context.close();
    };
  }, [stream]);
  return heard;
}

/** Shows that the microphone is on, and that it hears something. */
export function RecordingBar({
  microphone,
  onStop,
}: {
  microphone: Microphone;
  onStop: () => void;
}): ReactNode {
  const { seconds, levels } = useHeard(microphone.stream);
  return (
    <div role="group" aria-label="Recording" className={styles.bar}>
      <span role="timer" className={styles.clock}>
        {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
      </span>
      <span aria-hidden className={styles.levels}>
        {levels.map((level, at) => (
          <span key={at} style={{ blockSize: `${level * 100}%` }} />
        ))}
      </span>
      <Button size="small" icon={Square} aria-label="Stop recording" autoFocus onClick={onStop}>
        Stop
      </Button>
    </div>
  );
}

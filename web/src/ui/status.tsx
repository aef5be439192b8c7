import { useState } from 'preact/hooks';
import { downloads } from '../engine.ts';
import { loadFailure } from '../message.ts';
import { retryJobs } from '../use-job.ts';
import { CloseButton } from './controls.tsx';

interface FaultProps {
  fileName?: string;
  message: string;
  /** Offered if a download failed. */
  onRetry?: () => void;
  /** Without it, the notice only hides itself. */
  onDismiss?: () => void;
}

export function Fault({ fileName, message, onRetry = retryJobs, onDismiss }: FaultProps) {
  const [dismissed, dismiss] = useState('');
  if (dismissed === message) return null;
  return (
    <div class="notice fault" role="alert">
      <div>
        {fileName && <strong>{fileName}</strong>}
        <p>{message}</p>
        {message === loadFailure && (
          <button class="button" onClick={onRetry}>
            Retry
          </button>
        )}
      </div>
      <CloseButton label="Dismiss" onClick={onDismiss ?? (() => dismiss(message))} />
    </div>
  );
}

export function Progress({ text, share }: { text: string; share?: number }) {
  return (
    <label class="loading" aria-busy="true">
      {text}
      {share === undefined ? <progress /> : <progress key="known" value={share} />}
    </label>
  );
}

/** How far the package's wasm and weights have loaded. */
export function Loading() {
  const latest = Object.values(downloads.value).findLast(({ loaded, total }) => loaded !== total);
  if (!latest) return <Progress text="Working" />;
  const { file, loaded, total } = latest;
  const what = file.endsWith('.safetensors') ? 'the network' : 'the engine';
  return (
    <Progress
      text={`Loading ${what}: ${(loaded / 1e6).toFixed(1)} MB`}
      share={total && loaded / total}
    />
  );
}

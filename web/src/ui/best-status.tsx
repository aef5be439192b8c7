import { bestFault, bestMegabytes, bestMegabytesLoaded, bestState, loadBest } from '../best.ts';
import { Fault, Progress } from './status.tsx';

/** The large network's progress, or why it did not load. */
export function BestStatus() {
  if (bestFault.value) {
    return (
      <Fault
        message={bestFault.value}
        onRetry={loadBest}
        onDismiss={() => (bestFault.value = undefined)}
      />
    );
  }
  if (bestState.value !== 'loading') return null;
  const loaded = Math.min(bestMegabytesLoaded.value, bestMegabytes);
  return (
    <Progress
      text={`Loading: ${loaded.toFixed(1)} of ${bestMegabytes} MB`}
      share={loaded / bestMegabytes}
    />
  );
}

import { signal } from '@preact/signals';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from './message.ts';

export interface Job<T> {
  /** The last good result. It stays while the next is made, and if that fails. */
  value?: T;
  error?: string;
  busy: boolean;
}

export const attempt = signal(0);

/** Runs every job again. The worker has kept what went well. */
export function retryJobs(): void {
  attempt.value++;
}

/**
 * Runs `work` whenever `inputs` change, one run at a time. Of the requests made during a run only
 * the newest follows it, so a dragged slider never builds a queue.
 */
export function useJob<T>(work: () => Promise<T>, inputs: unknown[]): Job<T> {
  const [job, setJob] = useState<Job<T>>({ busy: true });
  const queue = useRef<{ running: boolean; next?: () => Promise<T> }>({ running: false }).current;

  async function drain(): Promise<void> {
    queue.running = true;
    while (queue.next) {
      const run = queue.next;
      queue.next = undefined;
      const outcome = await run().then(
        (value) => ({ value, error: undefined }),
        (error: unknown) => ({ error: messageOf(error) }),
      );
      setJob((last) => ({ ...last, ...outcome, busy: queue.next !== undefined }));
    }
    queue.running = false;
  }

  useLayoutEffect(() => {
    queue.next = work;
    setJob((last) => (last.busy ? last : { value: last.value, busy: true }));
    if (!queue.running) void drain();
    return () => (queue.next = undefined);
  }, [...inputs, attempt.value]);
  return job;
}

import type { SaliencyError } from 'rgbd-saliency';

/** The one failure that trying again can mend. */
export const loadFailure = 'Part of the page could not be loaded. Check the connection.';

/** For a visitor. What the package says of its own files is meant for programmers. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return (error as Partial<SaliencyError>).code === 'load-failed' ? loadFailure : error.message;
}

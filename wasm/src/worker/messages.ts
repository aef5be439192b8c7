// What passes between a thread and its worker.
import type { ErrorCode } from '../error.ts';
import type { PictureFacts } from '../input/picture-table.ts';
import type { Page } from '../runtime/page.ts';

/** A snapshot of a canvas, image or video among the arguments, or the bytes of a Blob. */
export type Attachment = ImageBitmap | ArrayBuffer;

export interface Call {
  kind: 'call';
  id: number;
  name: string;
  args: unknown[];
  attachments: Attachment[];
  page: Page;
}

/** A Picture has the id of the call that opened it. */
export type Request = Call | { kind: 'abort' | 'close'; id: number };

export type Reply =
  | { kind: 'result'; id: number; value: unknown }
  | { kind: 'picture'; id: number; facts: PictureFacts }
  /** The worker has dropped a large heap, which is only sure to be freed if the worker ends. */
  | { kind: 'spent' }
  | { kind: 'error'; id: number; code: ErrorCode; message: string }
  | { kind: 'callback'; name: string; args: unknown[] };

/** The part that browsers' and Node's ports have in common. */
export interface Port<Message> {
  postMessage(message: Message, transfer: Transferable[]): void;
}

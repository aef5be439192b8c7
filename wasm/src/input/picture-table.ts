// The Pictures that callers hold, each standing for something that must be freed.
import { classOf, demand } from '../arguments.ts';
import type { Picture } from '../types.ts';

export type PictureFacts = Pick<Picture, 'width' | 'height' | 'depth'>;

/** Where the language has no `using` yet, compilers look for the registered symbol. */
const dispose = (Symbol as { dispose?: symbol }).dispose ?? Symbol.for('Symbol.dispose');

export function isPicture(value: unknown): value is Picture {
  return classOf(value) === 'Picture';
}

export class PictureTable<Held extends object> {
  readonly #held = new WeakMap<Picture, Held | null>();
  readonly #free: (held: Held) => void;
  readonly #dropped: FinalizationRegistry<Held>;

  /** `free` is called once for each Picture, when it is closed or collected. */
  constructor(free: (held: Held) => void) {
    this.#free = free;
    this.#dropped = new FinalizationRegistry(free);
  }

  add({ width, height, depth }: PictureFacts, held: Held): Picture {
    const close = { value: (): void => this.#close(picture) };
    const members = { close, [dispose]: close, [Symbol.toStringTag]: { value: 'Picture' } };
    const picture = Object.defineProperties({ width, height, depth }, members) as Picture;
    this.#held.set(picture, held);
    this.#dropped.register(picture, held, picture);
    return picture;
  }

  get(picture: Picture): Held {
    const held = this.#held.get(picture);
    demand(
      held !== undefined,
      'This Picture was opened elsewhere. Take open and the function that uses it from one entry: ' +
        'both from "rgbd-saliency/worker", or neither.',
    );
    demand(held !== null, 'This Picture is closed. Open it again.');
    return held;
  }

  #close(picture: Picture): void {
    const held = this.#held.get(picture);
    if (!held) return;
    this.#held.set(picture, null);
    this.#dropped.unregister(picture);
    this.#free(held);
  }
}

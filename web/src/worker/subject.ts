// The picture that is open, and the maps made from it.
import {
  type Choice,
  detect,
  type Detection,
  init,
  type Method,
  open,
  type Picture,
  type Pixels,
} from 'rgbd-saliency';
import { Recent } from './recent.ts';

/** What is in the page's three slots. */
export interface Files {
  photo?: File;
  /** Left out, it is the depth inside the photo, if there is any. `null` refuses that too. */
  depth?: File | null;
  mask?: File;
}

export type DepthUse = 'read' | 'flipped' | 'off';

/** Everything that decides a map, apart from the picture. */
export interface Recipe extends Choice {
  method: Method;
  propagate?: boolean;
  depth: DepthUse;
}

export interface Result {
  map: Detection;
  milliseconds: number;
}

/** The longer side of what is drawn for the screen. */
export const previewSide = 1400;

export class Subject {
  readonly picture: Picture;
  /** The photo at the size of its maps. */
  readonly preview: Pixels;
  readonly mask?: File;
  /** The full-size picture under the magnifier. */
  readonly magnified = new Recent<Pixels>(1);
  readonly #pictures: Partial<Record<DepthUse, Promise<Picture>>>;
  readonly #results = new Recent<Result>(12);
  #work: Promise<unknown> = Promise.resolve();

  constructor(picture: Picture, preview: Pixels, mask?: File) {
    this.picture = picture;
    this.preview = preview;
    this.mask = mask;
    this.#pictures = { read: Promise.resolve(picture) };
  }

  /** Each use has a Picture of its own, which keeps what the methods derive from it. */
  pictureFor(use: DepthUse): Promise<Picture> {
    const { picture } = this;
    const near = picture.depth?.near === 'low' ? 'high' : 'low';
    return (this.#pictures[use] ??=
      use === 'off' ? open(picture, null) : open(picture, undefined, { near }));
  }

  /** Without `maxSize`, the map has the photo's full size. */
  async compute({ depth, ...options }: Recipe, maxSize?: number): Promise<Result> {
    const [picture] = await Promise.all([
      this.pictureFor(depth),
      init({ methods: [options.method] }),
    ]);
    const start = performance.now();
    const map = await detect(picture, undefined, { ...options, maxSize });
    return { map, milliseconds: performance.now() - start };
  }

  /** The map at the preview's size, made once. */
  resultOf(recipe: Recipe): Promise<Result> {
    return this.#results.get(recipe, () => this.compute(recipe, previewSide));
  }

  /** Keeps the picture open until `work` ends, even if another has taken its place. */
  during<T>(work: Promise<T>): Promise<T> {
    this.#work = Promise.allSettled([this.#work, work]).then(() => undefined);
    return work;
  }

  async close(): Promise<void> {
    await this.#work;
    for (const picture of await Promise.allSettled(Object.values(this.#pictures))) {
      if (picture.status === 'fulfilled') picture.value.close();
    }
  }
}

let subject: Subject | undefined;

export function setSubject(next: Subject | undefined): void {
  void subject?.close();
  subject = next;
}

/** Makes a function of a subject into one of whichever is open when it is called. */
export function onSubject<Rest extends unknown[], T>(
  work: (subject: Subject, ...rest: Rest) => Promise<T>,
): (...rest: Rest) => Promise<T> {
  return (...rest) => {
    if (!subject) throw new Error('Open a photo first.');
    return subject.during(work(subject, ...rest));
  };
}

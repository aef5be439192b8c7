// The taps and boxes that choose an object, in the photo's pixels and in the order they were made.
import type { Box, Choice, Point } from 'rgbd-saliency';
import type { Size } from './size.ts';

export type Mark = Point | Box;

export function isBox(mark: Mark): mark is Box {
  return 'width' in mark;
}

function writeMark(mark: Mark): string {
  if (isBox(mark)) return `box${mark.x}.${mark.y}.${mark.width}.${mark.height}`;
  return `${mark.keep ? 'keep' : 'drop'}${mark.x}.${mark.y}`;
}

export function writeMarks(marks: Mark[]): string {
  return marks.map(writeMark).join('_');
}

/** What does not lie on a photo of this size is left out. */
export function readMarks(text: string, photo: Size): Mark[] {
  return [...text.matchAll(/(keep|drop|box)([\d.]+)/g)].flatMap(([, kind, numbers]): Mark[] => {
    const [x = NaN, y = NaN, width, height] = numbers?.split('.').map(Number) ?? [];
    if (!(x < photo.width && y < photo.height)) return [];
    if (kind !== 'box') return [{ x, y, keep: kind === 'keep' }];
    return width && height ? [{ x, y, width, height }] : [];
  });
}

/** A later box replaces an earlier one, which Undo brings back. */
export function choiceOf(marks: Mark[]): Choice {
  const points = marks.filter((mark) => !isBox(mark));
  return { box: marks.findLast(isBox), points: points.length > 0 ? points : undefined };
}

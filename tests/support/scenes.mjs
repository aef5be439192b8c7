// Small made-up pictures whose right answer is known.

/** A seeded generator of numbers from 0 to 1. */
export function seededRandom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** A red ball in front of a sloping grey-green floor, with depth in millimetres and its mask. */
export function ballScene({
  width = 160,
  height = 120,
  x = 0.5,
  y = 0.5,
  radius = 0.25,
  seed = 1,
} = {}) {
  const random = seededRandom(seed);
  const image = { width, height, data: new Uint8ClampedArray(width * height * 4) };
  const depth = { width, height, data: new Uint16Array(width * height) };
  const mask = { width, height, data: new Float32Array(width * height) };
  for (let i = 0; i < width * height; i++) {
    const [column, row] = [(i % width) + 0.5, Math.floor(i / width) + 0.5];
    const offset =
      Math.hypot(column - x * width, row - y * height) / (radius * Math.min(width, height));
    const inside = offset < 1;
    const shade = 10 * random() + (inside ? -40 * offset ** 2 : (30 * row) / height);
    image.data[4 * i] = (inside ? 220 : 110) + shade;
    image.data[4 * i + 1] = (inside ? 60 : 130) + shade;
    image.data[4 * i + 2] = (inside ? 50 : 120) + shade;
    image.data[4 * i + 3] = 255;
    depth.data[i] = inside ? 1200 + 150 * offset ** 2 : 3000 - (1000 * row) / height;
    mask.data[i] = Number(inside);
  }
  return { image, depth, mask };
}

/** A map with `[x, y, width, height, value]` rectangles on it. */
export function mapWith(width, height, ...rectangles) {
  const data = new Float32Array(width * height);
  for (const [x, y, across, down, value = 1] of rectangles) {
    for (let row = y; row < y + down; row++)
      data.fill(value, row * width + x, row * width + x + across);
  }
  return { width, height, data };
}

/** The intersection over union of two maps, each cut at 0.5. */
export function overlap(a, b) {
  let both = 0;
  let either = 0;
  a.data.forEach((value, i) => {
    both += value > 0.5 && b.data[i] > 0.5;
    either += value > 0.5 || b.data[i] > 0.5;
  });
  return both / either;
}

export function largestDifference(a, b) {
  return a.data.reduce((largest, value, i) => Math.max(largest, Math.abs(value - b.data[i])), 0);
}

export const pixelAt = ({ width, data }, x, y) => [
  ...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1)),
];

export const alphaOf = ({ data }) => ({
  data: new Float32Array(data.length / 4).map((_, i) => data[4 * i + 3] / 255),
});

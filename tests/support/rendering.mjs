// A ray tracer for scenes of known geometry. Lengths are millimetres: x right, y up, z away.

export const [width, height] = [320, 240];
export const camera = { fx: 290, fy: 280, cx: 161.5, cy: 118 };

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Each solid gives the multiple of `ray` from `eye` at which it is hit, or else Infinity. */
export const block = (from, to) => (eye, ray) => {
  let [enter, leave] = [0, Infinity];
  for (let axis = 0; axis < 3; axis++) {
    const [a, b] = [(from[axis] - eye[axis]) / ray[axis], (to[axis] - eye[axis]) / ray[axis]];
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
  }
  return enter < leave ? enter : Infinity;
};

export const ball = (center, radius) => (eye, ray) => {
  const offset = center.map((value, axis) => value - eye[axis]);
  const [along, length] = [dot(offset, ray), dot(ray, ray)];
  const root = Math.sqrt(along ** 2 - length * (dot(offset, offset) - radius ** 2));
  return root >= 0 ? (along - root) / length : Infinity;
};

export const union =
  (...solids) =>
  (eye, ray) =>
    Math.min(...solids.map((solid) => solid(eye, ray)));

const room = union(block([-9e3, -10, -9e3], [9e3, 0, 9e3]), block([-9e3, 0, 5e3], [9e3, 9e3, 6e3]));

/**
 * The solids on a floor at y = 0, from `above` it and looking down by `tilt` degrees. `labels`
 * numbers them from 1, and `map` is 1 on all of them.
 */
export function render(solids, { above = 500, tilt = 40 } = {}) {
  const [sin, cos] = [Math.sin, Math.cos].map((of) => of((tilt * Math.PI) / 180));
  const depth = { width, height, data: new Uint16Array(width * height) };
  const labels = new Uint8Array(width * height);
  for (let i = 0; i < labels.length; i++) {
    const right = ((i % width) - camera.cx) / camera.fx;
    const down = (Math.floor(i / width) - camera.cy) / camera.fy;
    const ray = [right, -sin - down * cos, cos - down * sin];
    const hits = [room, ...solids].map((solid) => solid([0, above, 0], ray));
    labels[i] = hits.indexOf(Math.min(...hits));
    depth.data[i] = Math.round(hits[labels[i]]);
  }
  return { depth, labels, map: { width, height, data: Float32Array.from(labels, Math.sign) } };
}

// The program that gives what the page shows.
import { settings, type ViewName } from '../address.ts';
import type { SubjectFacts } from '../inputs/slots.ts';
import { quick } from '../methods.ts';
import { recipe } from '../recipe.ts';
import { fitWithin } from '../size.ts';
import type { Drawing } from '../worker/drawings.ts';
import { savedName } from './save.tsx';

/** A value as source text. A file's name stays a string, whatever is in it. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const given = Object.entries(value).filter(([, each]) => each !== undefined);
  // The one option that is a variable of the program.
  const entries = given.map(([name, each]) =>
    name === 'object' ? name : `${name}: ${literal(each)}`,
  );
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : 'undefined';
}

function call(name: string, ...given: string[]): string {
  while (given.at(-1) === 'undefined') given.pop();
  return `await ${name}(${given.join(', ')})`;
}

function opening({ files, depth }: SubjectFacts): string {
  const photo = literal(files.photo?.name);
  const use = recipe.value.depth;
  const isInside = depth && !files.depth;
  if (use === 'off' && isInside) return call('open', call('open', photo), 'null');
  if (use === 'off')
    return call('open', photo, depth || files.depth === null ? 'null' : 'undefined');
  const near = use === 'read' ? undefined : depth?.near === 'low' ? 'high' : 'low';
  return call(
    'open',
    photo,
    files.depth ? literal(files.depth.name) : 'undefined',
    literal({ near }),
  );
}

function write(kind: Drawing['kind'], pixels: string): string[] {
  const encoder = { png: 'toPng', jpg: 'toJpeg', webp: 'toWebp' }[settings.format.value];
  const saving = (what: string) =>
    `${call('writeFile', literal(savedName(kind)), call(encoder, what))};`;
  return pixels === 'map' ? [saving('map')] : [`const result = ${pixels};`, saving('result')];
}

function ending(subject: SubjectFacts, view: ViewName): string[] {
  const { background, trim, object, strength, shape, electrodes } = settings;
  const withDepth = recipe.value.depth === 'off' ? [] : ['depth: picture'];
  switch (view) {
    case 'cutout': {
      const options = {
        object: object.value,
        background: background.value === 'clear' ? undefined : `#${background.value}`,
        trim: trim.value || undefined,
      };
      const listing = call('objects', 'map', `{ ${['masks: true', ...withDepth].join(', ')} }`);
      return [
        ...(object.value ? [`const object = (${listing})[${object.value - 1}];`] : []),
        ...write(view, call('cutout', 'picture', 'map', literal(options))),
      ];
    }
    case 'blur':
      return write(view, call('blur', 'picture', 'map', literal({ strength: strength.value })));
    case 'boxes':
      return [`console.log(${call('objects', 'map', ...withDepth.map((each) => `{ ${each} }`))});`];
    case 'thumbnails': {
      const [width, height] = shape.value.split('x').map(Number);
      const box = call('crop', 'map', literal({ width, height }));
      return write('thumbnail', call('thumbnail', 'picture', 'map', box));
    }
    case 'implant': {
      const { width: columns, height: rows } = fitWithin(subject, electrodes.value);
      return write(view, call('phosphenes', 'picture', 'map', literal({ columns, rows })));
    }
    default:
      return write('saliency', 'map');
  }
}

export function programFor(subject: SubjectFacts, view: ViewName): string {
  const { method, propagate, box, points } = recipe.value;
  const options = { method: method === quick ? undefined : method, propagate, box, points };
  const body = [
    `const picture = ${opening(subject)};`,
    `const map = ${call('detect', 'picture', 'undefined', literal(options))};`,
    ...ending(subject, view),
  ].join('\n');
  const withoutStrings = body.replace(/"(?:\\.|[^"\\])*"/g, '');
  const names = new Set(withoutStrings.match(/(?<=await )\w+/g));
  return [
    ...(names.delete('writeFile') ? ['import { writeFile } from "node:fs/promises";'] : []),
    `import { ${[...names].sort().join(', ')} } from "rgbd-saliency";\n`,
    body,
  ].join('\n');
}

export const cameraCode = `import { detect } from "rgbd-saliency/worker";

let map;
while (!video.paused) {
  await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
  map = await detect(video, null, { previous: map });
}`;

// Depth inside a JPEG. Each kind is chosen by its metadata, since mattes, gain maps and unblurred
// copies of the photo are stored in the same ways.
import type { Job } from '../runtime/core.ts';
import type { Near } from '../types.ts';
import type { Decodable } from './decodable.ts';
import { damagedFile } from './errors.ts';
import { type Resource, readXmp } from './xmp.ts';

interface Found {
  near: Near;
  holes: number[];
  bytes: Uint8Array;
  /** The size of the photo that the depth is to be stretched over. */
  stated?: [width: number, height: number];
}

const apple = 'http://ns.apple.com/pixeldatainfo/1.0/';
const gDepth = 'http://ns.google.com/photos/1.0/depthmap/';
const dynamicDepth = 'http://ns.google.com/photos/dd/1.0/depthmap/';
const dynamicItem = 'http://ns.google.com/photos/dd/1.0/item/';
const containerItem = 'http://ns.google.com/photos/1.0/container/item/';

const appleNearEnds: Partial<Record<string, Near>> = { disparity: 'high', depth: 'low' };

// Both of Android's encodings, RangeLinear and RangeInverse, run from 0 at the near limit to the
// largest value at the far one.
const android = { near: 'low', holes: [] } satisfies Omit<Found, 'bytes'>;

function isPictureAt(bytes: Uint8Array, at: number): boolean {
  const signatures = [
    [0xff, 0xd8, 0xff],
    [0x89, 0x50, 0x4e, 0x47],
  ];
  return signatures.some((signature) =>
    signature.every((byte, index) => bytes[at + index] === byte),
  );
}

function findGDepth(resources: Resource[], name: string): Found | undefined {
  const property = (key: string): string | undefined =>
    resources.map((resource) => resource.get(gDepth + key)).find(Boolean);
  const data = property('Data');
  if (data === undefined) return undefined;
  const [width, height] = [Number(property('ImageWidth')), Number(property('ImageHeight'))];
  const isStated = [width, height].every((side) => side >= 1 && side < 2 ** 16);
  try {
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    return {
      bytes,
      ...android,
      stated: isStated ? [Math.round(width), Math.round(height)] : undefined,
    };
  } catch (cause) {
    throw damagedFile(name, 'it is not base64', cause);
  }
}

/** A directory gives the lengths of the files that follow the photo. */
function findListedDepth(
  resources: Resource[],
  trailer: Uint8Array,
  name: string,
): Found | undefined {
  const uri = resources
    .find(
      (map) =>
        map.has(`${dynamicDepth}DepthURI`) &&
        map.get(`${dynamicDepth}ItemSemantic`) !== 'Segmentation',
    )
    ?.get(`${dynamicDepth}DepthURI`);
  const [prefix, key, wanted] = uri
    ? [dynamicItem, 'DataURI', uri]
    : [containerItem, 'Semantic', 'Depth'];
  const items = resources.filter((item) => item.has(`${prefix}Mime`));
  const index = items.findIndex((item) => item.get(prefix + key) === wanted);
  // An editor may keep the directory and drop the files.
  if (index < 1 || trailer.length === 0) return undefined;

  const sum = (from: number, to: number, field: string): number =>
    items.slice(from, to).reduce((total, item) => total + Number(item.get(prefix + field) ?? 0), 0);
  const length = sum(index, index + 1, 'Length');
  // Unlisted files, such as a gain map or a video, may come before the listed ones or after them.
  const start = [
    trailer.length - sum(index, items.length, 'Length') - sum(index, items.length, 'Padding'),
    sum(1, index, 'Length') + sum(0, index, 'Padding'),
  ].find((at) => isPictureAt(trailer, at));
  if (start === undefined) throw damagedFile(name, 'it is not where the directory says');
  return { bytes: trailer.subarray(start, start + length), ...android };
}

/** Apple appends JPEGs, each with XMP of its own that says what it is. */
async function findAppleDepth(
  appended: { start: number; xmp: string }[],
  file: Uint8Array,
  name: string,
): Promise<Found | undefined> {
  for (const { start, xmp } of appended) {
    if (!/AuxiliaryImageType\W+(disparity|depth)\b/.test(xmp)) continue;
    for (const resource of await readXmp(xmp, name)) {
      const near = appleNearEnds[resource.get(`${apple}AuxiliaryImageType`) ?? ''];
      if (near) return { bytes: file.subarray(start), near, holes: [] };
    }
  }
  return undefined;
}

export async function findDepthInJpeg(
  job: Job,
  file: Uint8Array,
  photoName: string,
): Promise<Decodable | null> {
  const { core, own } = job;
  const name = `depth inside the ${photoName}`;
  const photo = core.describeJpeg(file, photoName);
  const { xmp, extendedXmp, orientation, end, appended } = photo;

  const documents = [xmp, extendedXmp].filter((text) => /\/depthmap|Semantic\W+Depth/.test(text));
  const resources = (await Promise.all(documents.map((text) => readXmp(text, name)))).flat();
  const found =
    findGDepth(resources, name) ??
    findListedDepth(resources, file.subarray(end), name) ??
    (await findAppleDepth(appended, file, name));
  if (!found) return null;
  const { bytes, stated, ...known } = found;
  const decode: Decodable['decode'] = () => {
    const raster = own(core.rasterFromFile(bytes, name, orientation));
    raster.markEmbedded('jpeg');
    if (stated) raster.fitToStatedPhoto(...stated, photo);
    return raster;
  };
  return { name, known, decode };
}

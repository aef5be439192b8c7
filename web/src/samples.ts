import { loadFailure } from './message.ts';
import type { Files } from './worker/subject.ts';

const rendered = 'Rendered for this project, with exact depth. CC0.';

/** The first one opens the page. */
export const samples = {
  teapot: { title: 'Hidden teapot', credit: rendered },
  motorcycle: {
    title: 'Motorcycle',
    credit: 'Middlebury stereo data: Scharstein and others, 2014.',
  },
  duck: { title: 'Duck', credit: rendered },
  aloe: { title: 'Aloe', credit: 'Middlebury stereo data: Hirschmüller and Scharstein, 2007.' },
  coffee: { title: 'Coffee', credit: 'Photo by Rachel Michetti. CC0.' },
  astronaut: { title: 'Astronaut', credit: 'Eileen Collins, by NASA. Public domain.' },
};

export type SampleName = keyof typeof samples;
export const sampleNames = Object.keys(samples) as SampleName[];

const addresses = import.meta.glob<string>(
  ['../../examples/samples/*.{jpg,png}', './thumbnails/*.webp'],
  { eager: true, import: 'default' },
);

/** Where one of the samples' files is, if there is one of that name. */
export function sampleAddress(name: string): string | undefined {
  return Object.entries(addresses).find(([path]) => path.endsWith(`/${name}`))?.[1];
}

async function sampleFile(name: string): Promise<File | undefined> {
  const address = sampleAddress(name);
  if (address === undefined) return undefined;
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return new File([await response.blob()], name);
}

export async function sampleFiles(name: SampleName): Promise<Files> {
  const [photo, depth, mask] = await Promise.all(
    [`${name}.jpg`, `${name}-depth.png`, `${name}-mask.png`].map(sampleFile),
  ).catch((cause: unknown) => Promise.reject(new Error(loadFailure, { cause })));
  return { photo, depth, mask };
}

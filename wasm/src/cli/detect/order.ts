// What `detect` is asked to make of each photo, from the command's options.
import path from 'node:path';
import { demand } from '../../arguments.ts';
import { isColor, isMargin } from '../../cutout-options.ts';
import { isQuality } from '../../encode.ts';
import { toCount, toTuple } from '../options.ts';
import { namesFolder, standardOutput } from './batch.ts';
import { type Format, type Order, type Product, products, type Size } from './products.ts';

export const orderOptions = {
  as: { type: 'string' },
  format: { type: 'string' },
  quality: { type: 'string' },
  size: { type: 'string' },
  'max-size': { type: 'string' },
  background: { type: 'string' },
  trim: { type: 'string' },
  strength: { type: 'string' },
  camera: { type: 'string' },
} as const;

type Values = Partial<Record<keyof typeof orderOptions, string>>;

/** The options that only some products take. */
const takers: Partial<Record<keyof Values, Product[]>> = {
  size: ['cutout', 'thumbnail'],
  background: ['cutout'],
  trim: ['cutout'],
  strength: ['blur'],
  camera: ['boxes', 'labels'],
};

function formatNamed(name: string): Format | undefined {
  const plain = name.toLowerCase().replace('jpeg', 'jpg');
  return (['png', 'jpg', 'webp', 'json'] as const).find((format) => format === plain);
}

/** A lossy format would change the numbers in a picture of labels. */
function formatsOf(product: Product): [Format, ...Format[]] {
  if (product === 'boxes') return ['json'];
  return product === 'labels' ? ['png'] : ['png', 'jpg', 'webp'];
}

/** `parseArgs` has no options whose value may be left out, so a bare --trim gets an empty one. */
export function completeTrim(args: string[]): string[] {
  const isNumber = (text = ''): boolean => /^-?[\d.,]+(%|px)?$/.test(text);
  return args.map((arg, at) => (arg === '--trim' && !isNumber(args[at + 1]) ? '--trim=' : arg));
}

function toProduct(name: string): Product {
  demand(Object.hasOwn(products, name), `--as takes one of: ${Object.keys(products).join(', ')}.`);
  return name as Product;
}

function toFormat(product: Product, asked: string | undefined, ofFile: Format | undefined): Format {
  const allowed = formatsOf(product);
  const format = asked === undefined ? (ofFile ?? allowed[0]) : formatNamed(asked);
  demand(
    format !== undefined && allowed.includes(format),
    `--as ${product} is written as ${allowed.join(' or ')}, not ${asked ?? format ?? ''}.`,
  );
  demand(format === (ofFile ?? format), `--format is ${format}, but the output's name is not.`);
  return format;
}

function toSize(text: string): Size {
  const [, width, height = width] = /^([1-9]\d*)(?:[x×]([1-9]\d*))?$/i.exec(text) ?? [];
  demand(width !== undefined, `--size takes a width and a height, such as 320x180, not "${text}".`);
  return { width: Number(width), height: Number(height) };
}

function toQuality(text: string, format: Format): number {
  demand(format === 'jpg' || format === 'webp', '--quality is for jpg and webp files.');
  demand(isQuality(Number(text)), `--quality takes a whole number from 1 to 100, not "${text}".`);
  return Number(text);
}

/** The # may be left out, since a shell takes it for a comment. */
function toColor(text: string): string {
  const named = new Map(Object.entries({ white: 'ffffff', black: '000000' }));
  const digits = named.get(text.toLowerCase()) ?? text.replace(/^#/, '');
  const color = `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
  demand(
    isColor(color),
    `--background takes white, black, or a colour such as f0ece4, not "${text}".`,
  );
  return color;
}

function toMargin(text: string): number {
  const [, number, percent] = /^(\d*\.?\d+)(%?)$/.exec(text) ?? [];
  const margin = Number(number) / (percent ? 100 : 1);
  demand(
    isMargin(margin),
    `--trim takes a share of the object, such as 0.1 or 10%, not "${text}".`,
  );
  return margin;
}

function toCamera(text: string): Order['camera'] {
  const [fx = NaN, fy = NaN, cx = NaN, cy = NaN] = toTuple('camera', text, 'FX,FY,CX,CY');
  demand(fx > 0 && fy > 0, `--camera needs focal lengths above 0, in pixels, not "${text}".`);
  return { fx, fy, cx, cy };
}

export function toOrder(values: Values, output: string): Order {
  const isFile = output !== standardOutput && !namesFolder(output);
  const ofFile = isFile ? formatNamed(path.extname(output).slice(1)) : undefined;
  const isJson = (values.format?.toLowerCase() ?? ofFile) === 'json';
  const product = toProduct(values.as ?? (isJson ? 'boxes' : 'map'));
  for (const [option, kinds] of Object.entries(takers)) {
    demand(
      values[option as keyof Values] === undefined || kinds.includes(product),
      `--${option} is for --as ${kinds.join(' or ')}.`,
    );
  }
  const format = toFormat(product, values.format, ofFile);
  const read = <Value>(option: keyof Values, parse: (text: string) => Value): Value | undefined =>
    values[option] === undefined ? undefined : parse(values[option]);
  return {
    product,
    format,
    quality: read('quality', (text) => toQuality(text, format)),
    size: read('size', toSize),
    maxSize: toCount('max-size', values['max-size']),
    background: read('background', toColor),
    trim: read('trim', (text) => text === '' || toMargin(text)),
    strength: read('strength', (text) => toTuple('strength', text, 'N')[0]),
    camera: read('camera', toCamera),
  };
}

/** Throws unless a single output's name fits its format. */
export function checkFileName(file: string, { product }: Order): void {
  const endings = formatsOf(product).map((format) => `.${format}`);
  demand(
    file === standardOutput || formatNamed(path.extname(file).slice(1)) !== undefined,
    `The output's name must end in ${endings.join(' or ')}, or in / for a folder.`,
  );
}

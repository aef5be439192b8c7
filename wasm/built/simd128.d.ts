// TypeScript bindings for emscripten-generated code.  Automatically generated at compile time.
declare namespace RuntimeExports {
    let HEAPU8: any;
    function getExceptionMessage(ex: any): any;
    function decrementExceptionRefcount(ex: any): void;
    function stackSave(): any;
    function stackRestore(val: any): any;
}
interface WasmModule {
}

type EmbindString = ArrayBuffer|Uint8Array|Uint8ClampedArray|Int8Array|string;
export interface ClassHandle {
  isAliasOf(other: ClassHandle): boolean;
  delete(): void;
  deleteLater(): this;
  isDeleted(): boolean;
  // @ts-ignore - If targeting lower than ESNext, this symbol might not exist.
  [Symbol.dispose](): void;
  clone(): this;
}
export interface Network extends ClassHandle {
  method(): string;
}

export interface Raster extends ClassHandle {
  bitDepth: number;
  orient(_0: number): void;
  markEmbedded(_0: EmbindString): void;
  fitToStatedPhoto(_0: number, _1: number, _2: { width: number; height: number; orientation: number; xmp: string; extendedXmp: string; end: number; appended: { start: number; xmp: string }[] }): void;
}

export interface Depth extends ClassHandle {
  values(): { width: number; height: number; data: Float32Array };
  draw(): { width: number; height: number; data: Float32Array };
  toRaster(): Raster;
  describe(): { width: number; height: number; near: 'low' | 'high'; nearGuessed: boolean; format: string; bitDepth: number };
}

export interface Picture extends ClassHandle {
  readonly width: number;
  readonly height: number;
  pixels(): { width: number; height: number; data: Uint8ClampedArray | Uint8Array };
  depth(): Depth | null;
  withoutDepth(): Picture | null;
  sharePhoto(): Picture;
  withDepth(_0: Raster, _1: { near?: 'low' | 'high'; holes?: number[]; range?: [number, number] }): Picture;
}

export interface RoleClues extends ClassHandle {
}

interface EmbindModule {
  Network: {
    new(_0: Uint8Array): Network;
  };
  classifyRegions(_0: Network, _1: unknown, _2: unknown): Float32Array;
  traceNetwork(_0: Network, _1: unknown, _2: number, _3: unknown): unknown;
  tracePropagation(_0: unknown, _1: Float32Array, _2: unknown): unknown;
  edgesOf(_0: unknown, _1: number, _2: unknown): unknown;
  enclose(_0: unknown, _1: number, _2: Float32Array): unknown;
  fusionWeightsName(_0: EmbindString, _1: string[]): string;
  fuse(_0: EmbindString, _1: Record<string, { width: number; height: number; data: Float32Array }>, _2: Network | null): { width: number; height: number; data: Float32Array };
  bytesInUse(): number;
  Raster: {};
  identify(_0: Uint8Array, _1: EmbindString): string;
  checkSize(_0: number, _1: number, _2: EmbindString): void;
  exifOrientation(_0: Uint8Array): number;
  describeJpeg(_0: Uint8Array, _1: EmbindString): { width: number; height: number; orientation: number; xmp: string; extendedXmp: string; end: number; appended: { start: number; xmp: string }[] };
  rasterFromFile(_0: Uint8Array, _1: EmbindString, _2: number): Raster;
  rasterFromSamples(_0: { width: number; height: number; channels: number; data: ArrayBufferView; type: 'uint8' | 'uint16' | 'integer' | 'float'; bitDepth: number; format: string; isFromFile?: boolean; isNegative?: boolean; profile?: Uint8Array }, _1: EmbindString): Raster;
  methods(): { name: string; needsDepth: boolean; propagates: boolean; steps: string[] }[];
  filesOf(_0: EmbindString): { weights?: string; backbone?: string };
  score(_0: Raster, _1: Raster): Record<'S' | 'MAE' | 'weightedF', number> & Record<'precision' | 'recall' | 'F' | 'E', { adaptive: number; curve: Float64Array }>;
  readMask(_0: Raster): { width: number; height: number; data: Float32Array };
  readMapFor(_0: Raster, _1: { width: number; height: number; data: Float32Array }): { saliency: { width: number; height: number; data: Float32Array }; isResized: boolean };
  crop(_0: { width: number; height: number; data: Float32Array }, _1: number, _2: any): { x: number; y: number; width: number; height: number };
  Depth: {};
  previewDepth(_0: Depth, _1: number): { width: number; height: number; data: Float32Array };
  objects(_0: { width: number; height: number; data: Float32Array }, _1: Depth | null, _2: { threshold: number; masks: boolean; previous: readonly object[]; camera?: object; state?: object; isNearStated?: boolean }): { id: number; box: { x: number; y: number; width: number; height: number }; center: { x: number; y: number }; area: number; score: number }[];
  Picture: {};
  cutout(_0: Picture, _1: Picture, _2: { width: number; height: number; data: Float32Array }, _3: Network, _4: { object: object | undefined; size: object | undefined; background: number | undefined; margin: number | undefined; maxSize: number }): { width: number; height: number; data: Uint8ClampedArray | Uint8Array };
  blur(_0: Picture, _1: Picture, _2: { width: number; height: number; data: Float32Array }, _3: number, _4: number): { width: number; height: number; data: Uint8ClampedArray | Uint8Array };
  detect(_0: Picture, _1: Network | null, _2: Network | null, _3: { method: string; propagate: boolean | undefined; steps: object; maxSize: number; box: object | undefined; points: readonly object[]; previous: object | undefined; isNearStated: boolean }): { width: number; height: number; data: Float32Array; confidence: number | null; state: object };
  explainPair(_0: Picture): unknown;
  previewPhoto(_0: Picture, _1: number): { width: number; height: number; data: Uint8ClampedArray | Uint8Array };
  explainScene(_0: Picture, _1: Network): unknown;
  explainEnclosure(_0: Picture): unknown;
  fundamentalMaps(_0: Picture, _1: number): Record<string, { width: number; height: number; data: Float32Array }>;
  thumbnail(_0: Picture, _1: { width: number; height: number; data: Float32Array }, _2: number, _3: number, _4: any): { width: number; height: number; data: Uint8ClampedArray | Uint8Array };
  phosphenes(_0: Picture, _1: { width: number; height: number; data: Float32Array }, _2: number, _3: number): { width: number; height: number; data: Uint8ClampedArray | Uint8Array };
  refine(_0: { width: number; height: number; data: Float32Array }, _1: Picture): { width: number; height: number; data: Float32Array };
  openPicture(_0: Raster, _1: Raster | null, _2: { near?: 'low' | 'high'; holes?: number[]; range?: [number, number] }, _3: { isColorOnly?: boolean; isPhotoOnly?: boolean; shape?: { width: number; height: number }; isDepthOptional?: boolean }): Picture;
  openDepth(_0: Raster, _1: { near?: 'low' | 'high'; holes?: number[]; range?: [number, number] }): Depth;
  pixelsToPng(_0: { width: number; height: number; data: Uint8ClampedArray | Uint8Array }): Uint8Array;
  mapToPng(_0: { width: number; height: number; data: Float32Array }): Uint8Array;
  labelsToPng(_0: any, _1: number, _2: number): Uint8Array;
  RoleClues: {
    new(_0: Raster): RoleClues;
  };
  guessRoles(_0: RoleClues[]): ('photo' | 'depth' | 'mask')[];
  hasDepthColors(_0: Picture): boolean;
  openDepthFor(_0: Raster, _1: { near?: 'low' | 'high'; holes?: number[]; range?: [number, number] }, _2: object): Depth;
  startStopwatch(): void;
  stopStopwatch(): any;
}

export type MainModule = WasmModule & typeof RuntimeExports & EmbindModule;
export default function MainModuleFactory (options?: unknown): Promise<MainModule>;

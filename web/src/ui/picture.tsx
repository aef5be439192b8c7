import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Scale } from '../color.ts';
import { fitWithin } from '../size.ts';

interface PictureProps {
  source: ImageBitmap | ImageData;
  /** Left out for a picture that the text beside it already describes. */
  label?: string;
  class?: string;
  /** Draws a bitmap smaller, with this longer side. */
  side?: number;
}

export function Picture({ source, label, class: className, side = Infinity }: PictureProps) {
  const { width, height } = fitWithin(source, side);
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    if (source instanceof ImageData) {
      context.putImageData(source, 0, 0);
    } else {
      context.globalCompositeOperation = 'copy';
      context.imageSmoothingQuality = 'medium';
      context.drawImage(source, 0, 0, width, height);
    }
  }, [source]);
  return (
    <canvas
      ref={canvas}
      width={width}
      height={height}
      class={className}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    />
  );
}

export function Legend({ scale, low, high }: { scale: Scale; low: string; high: string }) {
  return (
    <span class="legend">
      {low}
      <i style={{ background: scale.gradient }} />
      {high}
    </span>
  );
}

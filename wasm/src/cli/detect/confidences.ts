// How far to trust a run's results.
import type { Detection } from '../../detect.ts';
import { choosingMethod } from '../../model.ts';
import { warn } from '../terminal.ts';

const doubtfulBelow = 0.75;

export class Confidences {
  readonly #results: { photo: string; method: string; confidence: number }[] = [];

  add(photo: string, { method, confidence }: Pick<Detection, 'method' | 'confidence'>): void {
    if (confidence !== null) this.#results.push({ photo, method, confidence });
  }

  /** The mean, or nothing if the method has no confidence. */
  line(label: string): string {
    if (this.#results.length === 0) return '';
    const sum = this.#results.reduce((total, { confidence }) => total + confidence, 0);
    return `${label} ${(sum / this.#results.length).toFixed(2)}.\n`;
  }

  /** The most doubtful first. */
  nameDoubtful(): void {
    const doubtful = this.#results
      .filter(({ confidence }) => confidence < doubtfulBelow)
      .sort((a, b) => a.confidence - b.confidence);
    for (const { photo, confidence } of doubtful) {
      warn(`${photo}: Doubtful, with confidence ${confidence.toFixed(2)}.`);
    }
    if (doubtful.length === 0) return;
    const better = doubtful[0]?.method === choosingMethod ? '' : `try -m ${choosingMethod}, or `;
    warn(`For a doubtful photo, ${better}mark the object with --point, --not or --box.`);
  }
}

import { bestMegabytes, bestState } from '../best.ts';
import { best, quick } from '../methods.ts';
import { chooseMethod, chosenMethod, marks, recipe } from '../recipe.ts';
import { BestStatus } from '../ui/best-status.tsx';
import { isChoosing, startChoosing, stopChoosing } from './choosing.ts';

/** As on the command line. docs/accuracy.md says how many bad maps lie below it. */
const lowConfidence = 0.75;

function advice(isUnsure: boolean): string {
  if (recipe.value.method !== best) {
    return isUnsure
      ? 'This result is unsure. The larger network may do better.'
      : 'Not quite right?';
  }
  if (marks.value.length > 0) return 'This is the object that you chose.';
  return isUnsure
    ? 'This result is unsure. Point at what you want.'
    : 'Not the object that you want?';
}

/** The two steps from a poor result to a good one. */
export function Improve({ confidence }: { confidence?: number | null }) {
  const isUnsure = typeof confidence === 'number' && confidence < lowConfidence;
  const isAbsent = bestState.value === 'absent';
  const size = isAbsent && `, ${bestMegabytes} MB`;
  return (
    <div class="improve">
      <p>{advice(isUnsure)}</p>
      {(chosenMethod.value !== best || isAbsent) && (
        <button
          class={isUnsure && recipe.value.method === quick ? 'button step primary' : 'button step'}
          onClick={() => chooseMethod(best)}
        >
          Get the best result{size}
        </button>
      )}
      <BestStatus />
      <button
        class="button"
        aria-pressed={isChoosing.value}
        onClick={isChoosing.value ? stopChoosing : startChoosing}
      >
        Choose the object{size}
      </button>
    </div>
  );
}

import { bestMegabytes, bestState } from '../best.ts';
import { best, infoOf, methodNotes, methodTable } from '../methods.ts';
import { chooseMethod, chosenMethod, hasDepth, recipe, setPropagation } from '../recipe.ts';
import { Choices, Switch } from '../ui/controls.tsx';
import type { Summary } from '../worker/readings.ts';
import { Improve } from './improve.tsx';

export function MethodPanel({ summary }: { summary?: Summary }) {
  const { method, propagate } = recipe.value;
  const chosen = chosenMethod.value;
  const propagates = infoOf(method)?.propagates ?? false;
  // A link may still ask for a baseline.
  const offered = methodTable.value.filter(
    ({ name }) => !methodNotes[name].isBaseline || name === chosen,
  );
  const options = offered.map(({ name, needsDepth }) => {
    const disabled = needsDepth && !hasDepth.value;
    const time = name === method && summary && `${Math.round(summary.milliseconds)} ms`;
    const size = name === best && bestState.value !== 'ready' && `${bestMegabytes} MB`;
    const content = (
      <>
        <strong>{methodNotes[name].title}</strong>
        <span class="time">{disabled ? 'needs depth' : size || time}</span>
        <small>{methodNotes[name].idea}</small>
      </>
    );
    return { value: name, content, disabled };
  });
  const lacksDepth = chosen !== method && chosen !== best;
  return (
    <section class="methods" aria-labelledby="method-title">
      <Improve confidence={summary?.confidence} />
      <h2 id="method-title" class="label">
        Method
      </h2>
      <Choices
        label="Method"
        class="list"
        value={lacksDepth ? method : chosen}
        options={options}
        onChange={chooseMethod}
      />
      {lacksDepth && (
        <p class="hint">
          {methodNotes[method].title} stands in for {methodNotes[chosen].title}, which needs depth.
        </p>
      )}
      <Switch
        checked={propagate ?? propagates}
        disabled={chosen !== method}
        onChange={(on) => setPropagation(on === propagates ? undefined : on)}
      >
        Laplacian propagation
      </Switch>
    </section>
  );
}

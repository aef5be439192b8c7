import './files.css';
import type { ComponentChildren } from 'preact';
import type { Role } from 'rgbd-saliency';
import { samples } from '../samples.ts';
import { CloseButton, FileInput } from '../ui/controls.tsx';
import { DrawnDepth } from '../ui/drawn.tsx';
import { Picture } from '../ui/picture.tsx';
import type { Opened } from '../worker/files.ts';
import { dropInto } from './drop.tsx';
import { clearSlot, fillSlot, swapSlots } from './intake.ts';
import { slots } from './slots.ts';

const roles: Record<Role, { title: string; purpose: string }> = {
  photo: { title: 'Photo', purpose: 'Everything starts from it.' },
  depth: { title: 'Depth', purpose: 'Without it, colour alone is used.' },
  mask: { title: 'Mask', purpose: 'Compare scores against it.' },
};

function describeDepth({ width, height, format, bitDepth, holes }: NonNullable<Opened['depth']>) {
  const share = holes < 0.001 ? 'under 0.1%' : `${(100 * holes).toFixed(1)}%`;
  return `${width} × ${height}, ${format}, ${bitDepth}-bit, ${holes ? share : 'no'} holes`;
}

interface SlotProps {
  role: Role;
  /** Missing if the slot is empty. */
  name?: string;
  facts?: string | false | null;
  /** Whether its file can be given another role. */
  canMove: boolean;
  children: ComponentChildren;
}

function Slot({ role, name, facts, canMove, children }: SlotProps) {
  const { title, purpose } = roles[role];
  const others = (Object.keys(roles) as Role[]).filter((other) => other !== role);
  return (
    <div
      class={name ? 'slot' : 'slot empty'}
      role="group"
      aria-label={`${title} slot`}
      onDrop={dropInto(role)}
    >
      <label class="file" title={name && `Replace the ${role}`}>
        <FileInput
          label={`${name ? 'Replace' : 'Add'} the ${role}`}
          onFiles={([file]) => file && fillSlot(role, file)}
        />
        <span>{children}</span>
        <span>
          {name ? <strong>{name}</strong> : <b>Add the {role}</b>}
          {name ? [title, facts].filter(Boolean).join(', ') : purpose}
        </span>
      </label>
      {name && <CloseButton label={`Clear the ${role}`} onClick={() => clearSlot(role)} />}
      {canMove && (
        <div class="links">
          {others.map((other) => (
            <button key={other} onClick={() => swapSlots(role, other)}>
              Use as {other}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

/** The photo, depth and mask, and how each was read. */
export function FileSlots() {
  const { key, files = {}, opened, sample } = slots.value ?? {};
  const { depth, mask } = opened ?? {};
  const of = (role: Role) => ({
    role,
    name: files[role]?.name,
    canMove: !sample && Boolean(files[role]),
  });
  return (
    <section class="files" aria-labelledby="files-title">
      <h2 id="files-title" class="label">
        Files
      </h2>
      <Slot {...of('photo')} facts={opened && `${opened.width} × ${opened.height}`}>
        {opened && <Picture source={opened.preview} side={160} />}
      </Slot>
      <Slot
        {...of('depth')}
        name={files.depth?.name ?? (depth ? 'Inside the photo' : undefined)}
        facts={depth && describeDepth(depth)}
      >
        {depth && <DrawnDepth key={key} side={160} />}
      </Slot>
      <Slot {...of('mask')} facts={mask?.isEmpty && 'empty'}>
        {mask && <Picture source={mask.picture} side={160} />}
      </Slot>
      {sample && <p class="hint">{samples[sample].credit}</p>}
    </section>
  );
}

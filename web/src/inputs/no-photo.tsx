import { FileButton } from '../ui/controls.tsx';
import { earlierFiles, fillSlot, joinEarlier, swapSlots } from './intake.ts';
import { slots } from './slots.ts';

/** Stands in for the result while the photo's slot is empty. */
export function NoPhoto() {
  const files = slots.value?.files ?? {};
  const role = files.depth ? 'depth' : 'mask';
  const waiting = files[role];
  const earlier = waiting && earlierFiles(files);
  return (
    <>
      <p role="status">
        {waiting ? (
          <>
            <strong>{waiting.name}</strong> is in the {role} slot. Now add its photo.
          </>
        ) : (
          'No photo is open.'
        )}
      </p>
      <FileButton primary onFiles={([file]) => file && fillSlot('photo', file)}>
        Choose the photo
      </FileButton>
      <div class="links">
        {earlier && (
          <button onClick={() => joinEarlier(earlier)}>It belongs to {earlier.photo?.name}</button>
        )}
        {waiting && <button onClick={() => swapSlots(role, 'photo')}>It is a photo</button>}
      </div>
    </>
  );
}

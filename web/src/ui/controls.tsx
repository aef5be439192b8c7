import './controls.css';
import type { ComponentChildren } from 'preact';
import { useId, useRef } from 'preact/hooks';
import type { Range } from '../address.ts';

interface ChoicesProps<T> {
  label: string;
  class: string;
  value: T;
  options: readonly { value: T; content: ComponentChildren; disabled?: boolean }[];
  onChange: (value: T) => void;
}

/** Radio buttons, which the class dresses as tabs, cards or swatches. */
export function Choices<T extends string>(props: ChoicesProps<T>) {
  const name = useId();
  return (
    <div class={`choices ${props.class}`} role="radiogroup" aria-label={props.label}>
      {props.options.map(({ value, content, disabled }) => (
        <label key={value}>
          <input
            class="cover"
            type="radio"
            name={name}
            checked={value === props.value}
            disabled={disabled}
            // Unlike a change, this also comes from a choice that was only standing in.
            onClick={() => props.onChange(value)}
          />
          {content}
        </label>
      ))}
    </div>
  );
}

interface SwitchProps {
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

export function Switch({ children, onChange, ...state }: SwitchProps) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        {...state}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}

interface RangeInputProps {
  range: Range;
  value: number;
  onInput: (value: number) => void;
  'aria-label'?: string;
  'aria-valuetext'?: string;
}

export function RangeInput({
  range: { min, max, step },
  value,
  onInput,
  ...aria
}: RangeInputProps) {
  // A finger moves the thumb as it lands. If it then scrolls the page, that is taken back.
  const touch = useRef({ before: value, isScrolling: false }).current;
  return (
    <input
      type="range"
      {...{ min, max, step, value, ...aria }}
      onPointerDown={() => Object.assign(touch, { before: value, isScrolling: false })}
      onPointerCancel={({ currentTarget: input }) => {
        touch.isScrolling = true;
        if (input.valueAsNumber !== touch.before) onInput(touch.before);
      }}
      onTouchEnd={() => setTimeout(() => (touch.isScrolling = false))}
      onInput={({ currentTarget: input }) => {
        if (touch.isScrolling) input.valueAsNumber = touch.before;
        else onInput(input.valueAsNumber);
      }}
    />
  );
}

interface SliderProps {
  range: Range;
  value: number;
  /** The value as it is shown. */
  text: string;
  onInput: (value: number) => void;
  children: ComponentChildren;
}

export function Slider({ text, children, ...input }: SliderProps) {
  return (
    <label class="slider">
      <span>{children}</span>
      <b aria-hidden="true">{text}</b>
      <RangeInput {...input} aria-valuetext={text} />
    </label>
  );
}

interface FileInputProps {
  label?: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}

/** It covers the label that it is in. */
export function FileInput({ label, multiple, onFiles }: FileInputProps) {
  return (
    <input
      class="cover"
      type="file"
      title=""
      aria-label={label}
      multiple={multiple}
      onChange={({ currentTarget: input }) => {
        onFiles(Array.from(input.files ?? []));
        // So that the same file can be chosen again.
        input.value = '';
      }}
    />
  );
}

export function FileButton({
  primary,
  children,
  ...input
}: FileInputProps & { primary?: boolean; children: ComponentChildren }) {
  return (
    <label class={primary ? 'button primary' : 'button'}>
      <FileInput {...input} />
      {children}
    </label>
  );
}

export function CloseButton({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <button class="close" aria-label={label} title={label} onClick={onClick}>
      <svg viewBox="0 0 10 10" aria-hidden="true">
        <path d="M1 1l8 8M9 1l-8 8" />
      </svg>
    </button>
  );
}

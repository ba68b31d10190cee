import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Side } from "../api";

const ICONS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  next: "M9 6l7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  close: "M6 6l12 12M18 6L6 18",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 5v4M9 15v4",
  rotate: "M19 12a7 7 0 1 1-2.3-5.2L19 9m0-5v5h-5",
  mirror: "M12 3v18M8 7l-5 10h5zM16 7l5 10h-5z",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  help: "M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18v.1",
};

type Click = {
  /** While a promise that it gives is pending, another click does nothing. */
  onClick: () => unknown;
  disabled?: boolean;
  /** Whether quick taps are all meant: see `lib/taps.ts`. */
  repeats?: boolean;
};

function useClick({ onClick, repeats, disabled }: Click) {
  const isBusy = useRef(false);
  const name = useId();
  const click = async () => {
    if (isBusy.current) return;
    isBusy.current = !repeats;
    try {
      await onClick();
    } finally {
      isBusy.current = false;
    }
  };
  return { onClick: click, disabled, "data-repeats": repeats ? name : undefined };
}

export function Button({
  children,
  kind = "",
  pressed,
  ...click
}: Click & { children: ComponentChildren; kind?: string; pressed?: boolean }): JSX.Element {
  return (
    <button type="button" class={kind} aria-pressed={pressed} {...useClick(click)}>
      {children}
    </button>
  );
}

export function IconButton({
  icon,
  label,
  ...click
}: Click & { icon: keyof typeof ICONS; label: string }): JSX.Element {
  return (
    <button
      type="button"
      class={`icon ${icon}-icon`}
      aria-label={label}
      title={label}
      {...useClick(click)}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

/** A small stone beside a name; half of each colour while that is still to be chosen. */
export function Chip({ color }: { color: Side | null }): JSX.Element {
  return <span class={`chip ${color ?? "undecided"}`} aria-hidden="true" />;
}

type Choice<T> = { label: string; value: T; options: [T, string][]; onChange: (value: T) => void };

export function Select<T extends string | number>({
  label,
  value,
  options,
  onChange,
}: Choice<T>): JSX.Element {
  const id = useId();
  const choose = (index: number) => options[index] && onChange(options[index][0]);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A few buttons, of which one is pressed. */
export function Segments<T extends string | number>({
  label,
  value,
  options,
  onChange,
  kind = "segments",
}: Choice<T> & { kind?: string }): JSX.Element {
  return (
    <fieldset class={kind} aria-label={label}>
      {options.map(([option, text]) => (
        <Button key={option} pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </Button>
      ))}
    </fieldset>
  );
}

export function Input({
  label,
  value,
  onChange,
  placeholder,
  maxLength = 200,
  note,
}: {
  label: string;
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
  maxLength?: number;
  /** What there is to say of the value. */
  note?: JSX.Element | false;
}): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        value={value}
        placeholder={placeholder}
        maxLength={maxLength}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {note}
    </div>
  );
}

export function Switch({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={isOn}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export function FileButton({
  label,
  onFiles,
  multiple = true,
}: {
  label: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}): JSX.Element {
  const take = (input: HTMLInputElement) => {
    onFiles([...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <label class="button">
      {label}
      <input
        type="file"
        class="unseen"
        multiple={multiple}
        onChange={(event) => take(event.currentTarget)}
      />
    </label>
  );
}

// The second half of a double tap must not land on whatever is drawn next under the finger.

const DOUBLE_TAP_MILLISECONDS = 600;
const NEAR_PIXELS = 36;
const CONTROLS = "button, a, .button";

let last = { time: -Infinity, x: 0, y: 0, name: "" };

/** Whether it comes just after a tap on a control, and at the same place. */
export function isEcho(event: MouseEvent): boolean {
  return (
    event.timeStamp - last.time < DOUBLE_TAP_MILLISECONDS &&
    Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR_PIXELS
  );
}

function controlOf({ target }: Event): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>(CONTROLS) : null;
}

/** A control that is meant to be tapped again and again, such as a step, has a name in `data-repeats`. */
export function guardTaps(): void {
  const onClick = (event: MouseEvent) => {
    // The keys made it, or a label passed it on.
    if (event.detail === 0 || !event.isTrusted || event.target instanceof HTMLInputElement) return;
    const control = controlOf(event);
    const name = control?.dataset.repeats ?? "";
    const isMeant = name !== "" && name === last.name;
    if (isEcho(event) && !isMeant) {
      event.preventDefault();
      event.stopPropagation();
    } else if (control) {
      last = { time: event.timeStamp, x: event.clientX, y: event.clientY, name };
    }
  };
  addEventListener("click", onClick, true);
  // Nor may a key that is held down.
  const onKeyDown = (event: KeyboardEvent) => {
    const control = controlOf(event);
    if (event.repeat && event.key === "Enter" && control && !control.dataset.repeats)
      event.preventDefault();
  };
  addEventListener("keydown", onKeyDown, true);
}

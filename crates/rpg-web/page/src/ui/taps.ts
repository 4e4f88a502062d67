// The second tap of a double one is for what the first one hit. If something else has come under the finger by then,
// such as what a dialog covered or the next member's skill, that tap does nothing. Nor does it if either
// tap is on a button of the class `shifts`, which moves things, though perhaps only a moment later.

const DOUBLE_MILLISECONDS = 350;
const DOUBLE_PIXELS = 24;

interface Tap {
  click: MouseEvent;
  control: HTMLElement | null;
  /** A button that stays, but comes to do something else, says what it does in `data-meaning`. */
  meaning: string | undefined;
}

function controlOf(target: EventTarget | null): HTMLElement | null {
  return target instanceof Element ? target.closest("button, a, label, summary") : null;
}

function hasChanged({ click, control, meaning }: Tap): boolean {
  const now = controlOf(document.elementFromPoint(click.clientX, click.clientY));
  if ([control, now].some((each) => each?.classList.contains("shifts"))) return true;
  return control !== null && (now !== control || now.dataset.meaning !== meaning);
}

export function guardDoubleTaps(): void {
  let [first, isTouch]: [Tap | undefined, boolean] = [undefined, false];
  // Not every browser counts a finger's taps.
  const follows = (click: MouseEvent, earlier: MouseEvent): boolean =>
    click.detail > 1 ||
    (isTouch &&
      click.timeStamp - earlier.timeStamp < DOUBLE_MILLISECONDS &&
      Math.hypot(click.clientX - earlier.clientX, click.clientY - earlier.clientY) < DOUBLE_PIXELS);
  const note = (event: PointerEvent): void => {
    isTouch = event.pointerType !== "mouse";
  };
  const guard = (click: MouseEvent): void => {
    // By a key, or by a script.
    if (click.detail === 0) return;
    if (first && follows(click, first.click) && hasChanged(first)) {
      click.preventDefault();
      click.stopImmediatePropagation();
    } else {
      const control = controlOf(click.target);
      first = { click, control, meaning: control?.dataset.meaning };
    }
  };
  addEventListener("pointerdown", note, { capture: true });
  addEventListener("click", guard, { capture: true });
}

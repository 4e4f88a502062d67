import type { VNode } from "preact";
import { svg } from "./dom";

/** Strokes on a grid of 24. */
const PATHS = {
  die: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M21 7l-9 0-9 0M21 17l-4-1 4-9M3 17l4-1-4-9M7 16l5 6 5-6",
  sword: "M20 4l-1 5-9 9-4-4 9-9zM4 12l8 8M8 16l-4 4",
  shield: "M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6z",
  skull: "M12 3a8 8 0 0 0-5 14v4h10v-4a8 8 0 0 0-5-14zM9 11v2M15 11v2M10.5 21v-2M13.5 21v-2",
  heart: "M12 20S4 15 4 9a4 4 0 0 1 8-1 4 4 0 0 1 8 1c0 6-8 11-8 11z",
  spark: "M12 3l2 7 7 2-7 2-2 7-2-7-7-2 7-2z",
  flame: "M12 3c1 5 6 6 6 12a6 6 0 0 1-12 0c0-3 2-4 3-7 1 1 1 2 2 3 1-2 1-5 1-8z",
  run: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  bag: "M9 7L7 3h10l-2 4c4 2 5 6 5 9 0 4-3 5-8 5s-8-1-8-5c0-3 1-7 5-9zM9 7h6",
  search: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM15 15l6 6",
  flask: "M9 3h6M10 3v6l-5 9a2 2 0 0 0 2 3h10a2 2 0 0 0 2-3l-5-9V3M7 15h10",
  aim: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM12 2v6M12 16v6M2 12h6M16 12h6",
  save: "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  help: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM9 9.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1-1.5 2M12 17.5v.01",
  undo: "M8 5l-4 4 4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  again: "M4 4v5h5M4.5 9A8 8 0 1 1 4 14",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  open: "M3 19V5h6l2 3h9v3M3 19l3-8h16l-3 8z",
  share: "M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  eraser: "M9 20l-5-5L14 5l7 7-8 8zM9 10l7 7M9 20h11",
  play: "M7 4l13 8-13 8z",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  route: "M4 19h7v-7h8V6M16 8l3-3 3 3",
  pan: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  theme: "M12 3a9 9 0 1 0 9 9c-5 2-11-4-9-9z",
  size: "M4 9V4h5M20 15v5h-5M4 4l16 16",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  upstairs: "M3 21h6v-5h6v-5h6M6 11V3M3 6l3-3 3 3",
  downstairs: "M3 11h6v5h6v5h6M18 3v8M15 8l3 3 3-3",
  left: "M15 6l-6 6 6 6",
  right: "M9 6l6 6-6 6",
} as const;

export type Icon = keyof typeof PATHS;

export function icon(name: Icon): SVGSVGElement {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}

export function Icon({ name }: { name: Icon }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

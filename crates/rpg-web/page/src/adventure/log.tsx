// The story so far.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Span, Told } from "#rust";

const MOST_ENTRIES = 250;

export interface Entry extends Told {
  number: number;
}

export function withEntry(entries: Entry[], told: Told): Entry[] {
  const number = (entries.at(-1)?.number ?? 0) + 1;
  return told.said.length > 0 ? [...entries, { ...told, number }].slice(-MOST_ENTRIES) : entries;
}

/** Prose is read from its start, and a round of battle for its end. */
export function Log({ entries, isProse }: { entries: Entry[]; isProse: boolean }): VNode {
  const story = useRef<HTMLDivElement>(null);
  const latest = entries.at(-1);
  useLayoutEffect(() => {
    const box = story.current;
    if (!box) return undefined;
    const showLatest = (): void => {
      const last = box.lastElementChild;
      if (last instanceof HTMLElement)
        box.scrollTop = latest?.is_move && !isProse ? box.scrollHeight : last.offsetTop;
    };
    showLatest();
    const observer = new ResizeObserver(showLatest);
    observer.observe(box);
    return () => observer.disconnect();
  }, [latest, isProse]);
  return (
    <section class={isProse ? "panel log reading" : "panel log"}>
      <h2>The story so far</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it */}
      <div ref={story} class="story" role="log" tabIndex={0} aria-label="What has happened">
        {entries.map((entry) => (
          <Said key={entry.number} {...entry} />
        ))}
      </div>
    </section>
  );
}

export function Said({ typed, said, is_move }: Told): VNode {
  const span = ({ text, style, bold }: Span): VNode => (
    <span class={bold ? `${style} bold` : style}>{text}</span>
  );
  return (
    <div class={isTable(said) ? "entry table" : is_move ? "entry move" : "entry"}>
      {/* A choice is told by its label. */}
      {typed && !(is_move && typed.startsWith("choose ")) && (
        <span class="typed" aria-hidden="true">{`› ${typed}`}</span>
      )}
      {said.map(span)}
    </div>
  );
}

/** Columns that are lined up with spaces need letters of one width. */
function isTable(said: Span[]): boolean {
  const whole = said.map(({ text }) => text).join("");
  return (whole.match(/^.*\S {2,}\S/gm) ?? []).length > 1;
}

// Pasting stat blocks, and showing how they were read.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Pasted } from "#rust";
import { engine } from "../engine/remote";
import { messageOf } from "../ui/notices";
import { withRoll } from "./words";

const MOST_SHOWN = 20;

interface Reading {
  /** What was read, which for a moment may be an earlier text. */
  text: string;
  blocks: Pasted[];
  fault?: string;
}

export function useReading(text: string): Reading {
  const [reading, setReading] = useState<Reading>({ text: "", blocks: [] });
  useEffect(() => {
    engine.readBlocks(text).then(
      (blocks) => setReading({ text, blocks }),
      (error) => setReading({ text, blocks: [], fault: text.trim() && messageOf(error) }),
    );
  }, [text]);
  return reading;
}

export function Omissions({
  leftOut,
  ignored = [],
}: {
  leftOut: [string, string][];
  ignored?: string[];
}): VNode {
  const named = leftOut.map(([name, clause]) => (clause ? `${name} (${clause})` : name));
  return (
    <div class="omissions">
      {named.length > 0 ? (
        <p class="warning">
          <b>Left out of the odds:</b> {named.join("; ")}.
        </p>
      ) : (
        <p class="faint">Nothing is left out.</p>
      )}
      {ignored.length > 0 && <p class="faint">Of no bearing without a map: {ignored.join(", ")}.</p>}
    </div>
  );
}

function AsRead({ block }: { block: Pasted }): VNode {
  const { account, attack, to_hit, challenge, ignored } = block;
  const figures = [
    `${account.health} health`,
    `armor ${account.armor}`,
    to_hit !== null && `${to_hit < 0 ? "" : "+"}${to_hit} to hit`,
    challenge && `challenge ${challenge}`,
  ];
  return (
    <li>
      <h3>{account.name}</h3>
      <p>{figures.filter(Boolean).join(", ")}</p>
      <Omissions leftOut={account.left_out} ignored={ignored} />
      {[...account.moves, ...account.traits].map(([name, summary], at) => (
        <p key={at} class="faint">
          <b>{name}</b> {withRoll(summary, attack)}
        </p>
      ))}
    </li>
  );
}

/** A dialog's content. Its form holds the text, and cannot be sent while that is known to be faulty. */
export function Paste({ onInput }: { onInput(text: string): void }): VNode {
  const [text, setText] = useState("");
  const reading = useReading(text);
  const { blocks, fault } = reading;
  return (
    <>
      <label class="field">
        <span>One or more, as copied</span>
        <textarea
          rows={4}
          required
          spellcheck={false}
          ref={(area) => area?.setCustomValidity((reading.text === text && fault) || "")}
          onInput={({ currentTarget }) => {
            setText(currentTarget.value);
            onInput(currentTarget.value);
          }}
        />
      </label>
      <section class="as-read" aria-label="How it was read" aria-live="polite" tabindex={0}>
        {fault && <p class="bad">{fault}</p>}
        {!fault && blocks.length === 0 && <p class="faint">How it is read will show here.</p>}
        <ul>
          {blocks.slice(0, MOST_SHOWN).map((block) => (
            <AsRead key={block.line} block={block} />
          ))}
        </ul>
      </section>
    </>
  );
}

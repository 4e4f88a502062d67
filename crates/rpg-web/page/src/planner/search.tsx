// Finding a built-in monster by its name or its challenge.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Select } from "./field";

type Listing = [name: string, challenge: string];

function worth(challenge: string): number {
  const [over = 0, under = 1] = challenge.split("/").map(Number);
  return over / under;
}

function plain(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ")
    .trim();
}

/** Every word must be in the name. A whole name comes first, and then those that begin so. */
function matches(monsters: Listing[], sought: string, wanted: string): Listing[] {
  const [, typedChallenge] = /^\s*(?:cr\s*)?(\d[\d/]*)\s*$/i.exec(sought) ?? [];
  const [name, challenge] = typedChallenge ? ["", typedChallenge] : [plain(sought), wanted];
  const rank = ([each]: Listing): number => (plain(each) === name ? 0 : plain(each).startsWith(name) ? 1 : 2);
  return monsters
    .filter(([each]) => name.split(" ").every((word) => plain(each).includes(word)))
    .filter(([, its]) => !challenge || its === challenge)
    .sort((one, other) => rank(one) - rank(other));
}

export function Search({ monsters, onPick }: { monsters: Listing[]; onPick(name: string): void }): VNode {
  const [[sought, setSought], [wanted, setWanted]] = [useState(""), useState("")];
  const challenges = [...new Set(monsters.map(([, each]) => each))].sort((a, b) => worth(a) - worth(b));
  const found = matches(monsters, sought, wanted);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (found[0] && sought.trim()) onPick(found[0][0]);
  };
  return (
    <>
      <div class="sought">
        <label class="field">
          <span>Name</span>
          <input
            autofocus
            autocomplete="off"
            autocapitalize="none"
            spellcheck={false}
            onInput={({ currentTarget }) => setSought(currentTarget.value)}
            onKeyDown={onKeyDown}
          />
        </label>
        <div class="field">
          <span aria-hidden="true">Challenge</span>
          <Select
            label="Challenge"
            value={wanted}
            options={[["", "Any"], ...challenges.map((each): Listing => [each, each])]}
            onPick={setWanted}
          />
        </div>
      </div>
      <ul class="found">
        {found.map(([name, challenge]) => (
          <li key={name}>
            <button type="button" onClick={() => onPick(name)}>
              {name} <span class="faint">CR {challenge}</span>
            </button>
          </li>
        ))}
        {found.length === 0 && (
          <li class="faint">The SRD has no such monster. Paste its stat block instead.</li>
        )}
      </ul>
    </>
  );
}

// How a foe spends its turns, counted in sample games.

import { useEffect, useState } from "preact/hooks";
import { Remote } from "../engine/remote";
import { countOf } from "./edits";
import { type Fighter, fighters } from "./fighter";
import { inForce, isAction, isSameName, partsOf } from "./moves";
import { edited, usePlan } from "./plan";
import { items, type Place, quoted, textAt, within } from "./tree";

const PAUSE_MILLISECONDS = 250;

/** A worker of its own, so that typing does not wait for it. */
const { engine: sampler } = new Remote();

/** How often each move was chosen, and was not just a part of the one before. */
function tally(moves: Place[], names: string[], made: string[]): number[] {
  const counts = moves.map(() => 0);
  let parts: string[] = [];
  for (const name of made) {
    const [part, at] = [parts.findIndex((each) => isSameName(each, name)), names.indexOf(name)];
    const move = moves[at];
    if (part >= 0) parts = parts.slice(part + 1);
    else if (move) [parts, counts[at]] = [partsOf(move), (counts[at] ?? 0) + 1];
  }
  return counts;
}

async function shares(text: string, foe: Fighter): Promise<string[]> {
  const moves = items(inForce(foe, "moves"));
  // A game does not tell of a move that has no name.
  const names = moves.map((move, at) => textAt(move, "name") || `move ${at + 1}`);
  const namings = moves.flatMap((move, at) =>
    textAt(move, "name") ? [] : [{ path: within(move, "name").path, toml: quoted(names[at] ?? "") }],
  );
  const place = fighters(foe.form, "foes")
    .slice(0, foe.at + 1)
    .reduce((sum, each) => sum + countOf(each), -1);
  const counts = tally(moves, names, await sampler.movesMade(await edited(text, namings), place));
  const turns = moves.reduce((sum, move, at) => sum + (isAction(move) ? (counts[at] ?? 0) : 0), 0);
  return moves.map((move, at) => {
    const count = counts[at] ?? 0;
    const whole = moves.find((other) => partsOf(other).some((part) => isSameName(part, names[at] ?? "")));
    if (count === 0 && whole) return `part of ${textAt(whole, "name") || "another move"}`;
    if (turns === 0) return "never got a turn";
    if (count === 0) return "never chosen";
    if (!isAction(move)) return `about ${(count / turns).toFixed(1)} times a turn`;
    return count === turns
      ? "every turn"
      : `about ${Math.max(1, Math.round((100 * count) / turns))}% of turns`;
  });
}

/** Words for each of a foe's moves. There are none while they are being counted, or the file has errors. */
export function useShares(fighter: Fighter): string[] {
  const { text = "" } = usePlan();
  const [found, setFound] = useState<{ text: string; words: string[] }>();
  useEffect(() => {
    if (fighter.side === "party" || items(inForce(fighter, "moves")).length === 0) return;
    const count = (): Promise<void> =>
      shares(text, fighter).then(
        (words) => setFound({ text, words }),
        // Its faults are shown at their fields.
        () => undefined,
      );
    const timer = setTimeout(count, PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [text]);
  return found?.text === text ? found.words : [];
}

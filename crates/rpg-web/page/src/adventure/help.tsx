// How to play on the page. Only what this game has is explained.

import type { VNode } from "preact";
import type { Scene } from "#rust";
import type { Adventure } from "../app";
import { display } from "../ui/dialog";

const GOALS = {
  arena: "Defeat the Dragon to win. The monster strikes after whatever you do, even as it dies.",
  dungeon: "Reach the goal and clear it. A monster bars every exit until it falls.",
  encounter: "The last side standing wins. The buttons are those of whoever is to move.",
};
const STORY_GOAL = "Find your way to an ending. Another game may find another.";
const KEYS = {
  arena: "A, B, M and R are the four moves.",
  dungeon: "The arrows walk, and the digits are on the buttons.",
  encounter: "1 attacks, and the other digits are on the buttons.",
};
const TYPING = {
  arena: "“attack”",
  dungeon: "“examine troll” or “take all except rope”",
  encounter: "“attack wolf 2”, or “look” and a name for all that a fighter can do",
};

function topics(kind: Adventure, { actions, story }: Scene): [string, string | false][] {
  const has = (name: string): boolean => actions.some(({ label }) => label === name);
  const hasFoes = kind !== "arena" && story?.has_fights !== false;
  return [
    [
      "Choices",
      story !== null &&
        "They are the buttons under the story. In a talk you must pick one, and its number does too.",
    ],
    ["Aiming", hasFoes && "Tap a card to aim at it. Each button names its target."],
    [
      "Healing",
      kind === "encounter"
        ? "A heal goes to the fallen if it can raise them, or else to whoever has lost most. Tap a member to choose."
        : has("Heal") && "Outside a battle, Heal costs no turn.",
    ],
    ["Next", hasFoes && "On a foe's card, this is the move that it has announced."],
    [
      "A turn",
      has("End") &&
        "It has an action, a bonus action and at most one spell slot. End gives up what is left. A spell's higher levels are under it in its menu.",
    ],
    ["Items", has("Take all") && "Tap an item to take it. Taking costs no turn."],
    ["Flee", has("Flee") && "It takes you back a room. The monster gets a parting move."],
    ["Search", has("Search") && "It looks for secret exits in a cleared room, and costs no turn."],
    ["Hint", "It says what to do now, and marks that button in green."],
    ["Endings", story !== null && "For a hint that plays for one ending, type “hint” and its name."],
    ["Undo", "It takes back your last move. The dice stay the same."],
    ["Saving", "This browser keeps your game. Save, below the buttons, puts it in a file."],
    [
      "Keys",
      `${KEYS[kind]} ${story?.has_fights === false ? "" : "Enter attacks again, "}H is a hint and U is undo.`,
    ],
    [
      "Typing",
      `The line below the buttons takes commands, such as ${story ? "“examine” and a word from the story" : TYPING[kind]}.`,
    ],
  ];
}

export function showHelp(kind: Adventure, scene: Scene): Promise<void> {
  const topic = ([name, text]: [string, string | false]): VNode | false =>
    text !== false && (
      <div key={name}>
        <dt>{name}</dt>
        <dd>{text}</dd>
      </div>
    );
  return display(
    "How to play",
    <>
      <p>{scene.story ? STORY_GOAL : GOALS[kind]}</p>
      <dl class="help">{topics(kind, scene).map(topic)}</dl>
    </>,
  );
}

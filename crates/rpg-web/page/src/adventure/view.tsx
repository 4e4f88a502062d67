// The screen of a game. The scene, the log and the buttons share the window, and the rest is below it.

import type { VNode } from "preact";
import type { Screen } from "#rust";
import type { Adventure } from "../app";
import { Button, Mounted } from "../ui/controls";
import { Actions, type Controls } from "./actions";
import type { Chance } from "./chance";
import type { Aiming } from "./fighters";
import { type Entry, Log } from "./log";
import { Scenery } from "./scenery";

const QUERIES = { arena: [], dungeon: ["Inventory", "Stats"], encounter: ["Stats"] };

export interface Shown extends Aiming, Controls {
  kind: Adventure;
  screen: Screen;
  /** It changes when another game is opened, of which nothing is animated or read out. */
  opening: number;
  log: Entry[];
  chance: Chance;
  commandLine: HTMLElement;
  map: HTMLElement;
  onSend(words: string): unknown;
  onQuery(label: string): unknown;
  onNew(): unknown;
  onAgain(): unknown;
  onShare(): unknown;
  onEdit(): unknown;
}

export function AdventureView(shown: Shown): VNode {
  const { kind, screen, opening, chance, aim, onPress, onSend } = shown;
  const { story, foes } = screen.scene;
  return (
    <>
      <header>
        <h1>{screen.scene.title}</h1>
        <Button label="Help" icon="help" bare class="quiet" onPress={() => onSend("help")} />
        <Button label="New game" icon="die" class="quiet" onPress={shown.onNew} />
      </header>
      <Scenery key={`scene ${opening}`} {...shown} />
      <Log
        key={`log ${opening}`}
        entries={shown.log}
        isProse={story !== null && !foes.some((foe) => foe.is_active)}
      />
      <div class="orders">
        <Actions scene={screen.scene} aim={aim} onPress={onPress} />
        <fieldset class="toolbar" aria-label="Aids">
          <Button label="Hint" icon="hint" shortcut="h" onPress={() => onSend("hint")} />
          <Button label="Undo" icon="undo" shortcut="u" onPress={() => onSend("undo")} />
          <div class="chance">
            <label class="switch">
              <input
                type="checkbox"
                role="switch"
                checked={chance.isOn}
                aria-checked={chance.isOn}
                onChange={(event) => chance.turn(event.currentTarget.checked)}
              />
              <span>Chance of winning</span>
            </label>
            <output aria-label="Chance of winning with best play">{chance.figure}</output>
          </div>
        </fieldset>
      </div>
      <div class="more">
        <footer>
          <Mounted node={shown.commandLine} />
          <fieldset class="toolbar" aria-label="This game">
            <Button label="Save" icon="save" class="quiet" onPress={() => onSend("save")} />
            {kind !== "arena" && <Button label="Share" icon="share" class="quiet" onPress={shown.onShare} />}
            {kind !== "arena" && <Button label="Edit" icon="pencil" class="quiet" onPress={shown.onEdit} />}
            {[...(story ? ["Look"] : []), ...QUERIES[kind]].map((label) => (
              <Button key={label} label={label} class="quiet" onPress={() => shown.onQuery(label)} />
            ))}
          </fieldset>
          <p class="faint">{`Seed ${screen.seed}`}</p>
        </footer>
        {kind === "dungeon" && (
          <section class="panel chart">
            <h2>Map</h2>
            <Mounted node={shown.map} />
          </section>
        )}
      </div>
    </>
  );
}

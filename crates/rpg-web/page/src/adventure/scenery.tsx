// What is here. The heading and the fighters always show, and the rest may have to be scrolled to.

import { Fragment, type VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Action, Scene, Screen } from "#rust";
import { Button } from "../ui/controls";
import { attempt } from "../ui/notices";
import type { Controls } from "./actions";
import { canDo } from "./aim";
import { type Aiming, Fighters } from "./fighters";

interface Props extends Aiming, Controls {
  screen: Screen;
  onAgain(): unknown;
}

export function Scenery({ screen: { scene, is_won }, aim, onAim, onPress, onAgain }: Props): VNode {
  const panel = useRef<HTMLElement>(null);
  // It stays scrolled only while things are taken in one room.
  const news = scene.foes.length > 0 || is_won !== null ? scene : scene.place;
  useLayoutEffect(() => {
    panel.current?.scrollTo(0, 0);
  }, [news]);
  const most = Math.max(scene.party.length, scene.foes.length);
  const { story } = scene;
  const classes = ["panel scenery", story && "told", most > 1 && "several", most > 2 && "crowded"];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it
    <section ref={panel} class={classes.filter(Boolean).join(" ")} tabIndex={0} aria-label="Here">
      <div class="vital">
        {is_won === null ? (
          <div class="heading">
            <h2 class="place">{scene.place}</h2>
            <p class="faint tip">{scene.turn_left ?? (aim.hasChoice && "Tap a card to aim")}</p>
            {story && story.variables.length > 0 && (
              <p class="variables gold">{story.variables.join(" · ")}</p>
            )}
          </div>
        ) : (
          <Outcome isWon={is_won} ending={story?.ending} onAgain={onAgain} />
        )}
        {scene.party.length > 0 && <Fighters scene={scene} aim={aim} onAim={onAim} />}
      </div>
      {[...scene.notes, scene.supplies].map(
        (note) =>
          note && (
            <p key={note.text} class={note.tone}>
              {note.text}
            </p>
          ),
      )}
      {scene.lying.length > 0 && <Lying scene={scene} onPress={onPress} />}
      {scene.prose && <p class="prose">{scene.prose}</p>}
    </section>
  );
}

function Outcome({
  isWon,
  ending,
  onAgain,
}: {
  isWon: boolean;
  ending: string | null | undefined;
  onAgain(): unknown;
}): VNode {
  return (
    <div class={isWon ? "outcome won" : "outcome lost"}>
      <h2>{isWon ? "Victory" : ending ? "The End" : "Defeat"}</h2>
      <Button label="Play again" class="primary" onPress={onAgain} />
      {ending && <p class="bold">{ending}</p>}
      {!isWon && !ending && <p class="faint">Undo takes back your last move. The dice stay the same.</p>}
    </div>
  );
}

/** A sentence, in which each item is a button that takes it. */
function Lying({ scene, onPress }: { scene: Scene; onPress(action: Action): unknown }): VNode {
  const item = (action: Action, at: number): VNode => (
    <Fragment key={at}>
      {at > 0 && <span class="unseen">,</span>}{" "}
      <button
        type="button"
        aria-label={`Take ${action.label}${action.note && ` (${action.note})`}`}
        aria-disabled={!canDo(action)}
        data-meaning={action.id}
        onClick={() => attempt(() => onPress(action))}
      >
        {action.label}
        {action.note && <small class="faint"> ({action.note})</small>}
      </button>
    </Fragment>
  );
  return (
    <p class="lying gold">
      Lying here:{scene.lying.map(item)}
      {scene.more_lying > 0 && ` and ${scene.more_lying} more`}
      <span class="unseen">.</span>
    </p>
  );
}

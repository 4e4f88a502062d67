// The buttons of a game's moves. The common ones keep their places all game, and the mover's own skills are above them.

import type { VNode } from "preact";
import type { Action, Scene } from "#rust";
import { Shortcut } from "../ui/controls";
import { closeDialogs, display } from "../ui/dialog";
import { Icon } from "../ui/icons";
import { attempt } from "../ui/notices";
import { type Aim, canDo } from "./aim";

/** Up to so many have room for wider buttons. */
const FEW = 4;

export interface Controls {
  aim: Aim;
  onPress(action: Action): unknown;
}

/** They go by place and not by key, so that the focus stays when the next member's moves take their places. */
export function Actions({ scene, ...controls }: Controls & { scene: Scene }): VNode {
  const buttons = (actions: Action[]): VNode[] => actions.map((action) => actionButton(action, controls));
  return (
    <fieldset class="actions" aria-label="Your move">
      <div class={scene.actions.length <= FEW ? "common few" : "common"}>{buttons(scene.actions)}</div>
      {scene.skills.length > 0 && <div class="skills">{buttons(scene.skills)}</div>}
    </fieldset>
  );
}

/** What can be done now comes first. */
export function openMenu(
  { label, menu }: Action,
  { supplies }: Scene,
  { aim, onPress }: Controls,
): Promise<void> {
  const closing = (action: Action): unknown => {
    if (!canDo(action)) return undefined;
    closeDialogs();
    return onPress(action);
  };
  const button = (action: Action): VNode => actionButton(action, { aim, onPress: closing });
  return display(
    label,
    <>
      {supplies && <p class="faint">{supplies.text}</p>}
      <ul class="menu">
        {menu
          .toSorted((one, other) => Number(canDo(other)) - Number(canDo(one)))
          .map((action) => (
            <li key={action.id}>
              {button(action)}
              {action.levels.map(button)}
            </li>
          ))}
      </ul>
    </>,
    "Cancel",
  );
}

function actionButton(action: Action, { aim, onPress }: Controls): VNode {
  const { id, label, emblem, key, commands, menu } = action;
  const [aimed, name] = [aim.of(action), aim.nameFor(action)];
  const isAstray = commands.length > 0 && !aimed;
  return (
    <button
      type="button"
      class={aim.isAdvised(action) ? "action advised" : "action"}
      aria-keyshortcuts={key ?? undefined}
      aria-haspopup={menu.length > 0 ? "dialog" : undefined}
      // Not `disabled`, which would drop the focus of whoever plays by Tab and Enter.
      aria-disabled={commands.length === 0 && !menu.some(canDo)}
      data-meaning={id}
      data-command={aimed?.command ?? ""}
      onClick={() => attempt(() => onPress(action))}
    >
      <Icon name={emblem} />
      <span>
        <b>{label}</b>
        <small class="faint">
          {name && (
            <em class={isAstray ? "bad" : "gold"}>{isAstray ? `Cannot reach ${name}. ` : `${name}: `}</em>
          )}
          {action.note}
        </small>
      </span>
      {key && <Shortcut name={key} />}
    </button>
  );
}

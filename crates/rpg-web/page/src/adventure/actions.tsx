// The buttons of a game's moves. The common ones keep their places all game, and the mover's own skills are above them.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Action, Scene, Story } from "#rust";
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
  const { actions, skills, story, foes } = scene;
  // A story needs the space. In a talk nothing else can be done, and skills are for monsters or for healing.
  const isFree = !story?.is_talking;
  const hasSkills = story && foes.length === 0 ? skills.some(canDo) : skills.length > 0;
  return (
    <fieldset class="actions" aria-label="Your move">
      {isFree && actions.length > 0 && (
        <div class={actions.length <= FEW ? "common few" : "common"}>{buttons(actions)}</div>
      )}
      {isFree && hasSkills && <div class="skills">{buttons(skills)}</div>}
      {story && story.choices.length > 0 && <Choices story={story} {...controls} />}
    </fieldset>
  );
}

function Choices({ story: { choices, is_talking }, ...controls }: Controls & { story: Story }): VNode {
  const list = useRef<HTMLDivElement>(null);
  const labels = choices.map(({ label }) => label).join("\n");
  useLayoutEffect(() => list.current?.scrollTo(0, 0), [labels]);
  // Only a list that scrolls is moved, and only to what a hint has marked.
  useLayoutEffect(() => {
    const advised = list.current?.querySelector<HTMLElement>(".advised");
    if (advised) list.current?.scrollTo(0, advised.offsetTop - advised.offsetHeight / 2);
  });
  const keyed = (choice: Action, at: number): Action =>
    is_talking && at < 9 ? { ...choice, key: String(at + 1) } : choice;
  return (
    <div ref={list} class={is_talking ? "offers talk" : "offers"}>
      {choices.map((choice, at) => actionButton(keyed(choice, at), controls))}
    </div>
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

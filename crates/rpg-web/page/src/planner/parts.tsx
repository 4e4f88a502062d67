// A fighter's moves, traits and pools: each in words, and opening into a field for every figure of it.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Edit, Form } from "#rust";
import { Button } from "../ui/controls";
import { ask } from "../ui/dialog";
import { Faults, Field, Select } from "./field";
import { type Fighter, fighters } from "./fighter";
import { addMove, adopt, inForce, isSameName, OFFERS, removeMove, rename } from "./moves";
import { usePlan } from "./plan";
import { useShares } from "./shares";
import { faultsIn, items, leaves, type Path, type Place, startsWith, textAt, within } from "./tree";
import { capitalised, labelOf, MOVE_KEYS, TRAIT_KEYS, withRoll } from "./words";

type Key = "moves" | "traits" | "pools";

export function Moves({ fighter }: { fighter: Fighter }): VNode {
  const [plan, shares] = [usePlan(), useShares(fighter)];
  const add = async (): Promise<void> => {
    const offers = OFFERS.filter(({ isForParty }) => !isForParty || fighter.side === "party");
    const labels = offers.map(({ label }) => label);
    const offer = offers[labels.indexOf((await ask("Add a move", [], labels)) ?? "")];
    if (offer) await plan.changeFighter(fighter, (now) => addMove(now, offer));
  };
  return (
    <Parts fighter={fighter} of="moves" shares={shares}>
      <Button label="Add a move" icon="plus" class="quiet" onPress={add} />
    </Parts>
  );
}

interface PartsProps {
  fighter: Fighter;
  of: Key;
  shares?: string[];
  children?: VNode;
}

export function Parts({ fighter, of, shares, children }: PartsProps): VNode | null {
  const [plan, list, { branch, original }] = [usePlan(), inForce(fighter, of), fighter.parts(of)];
  const [opened, setOpened] = useState<number>();
  if (items(list).length === 0 && !children && !original) return null;

  const row = (part: Place, at: number): VNode => {
    const [name, summary] = (of !== "pools" && fighter.account?.[of][at]) || [];
    const title = textAt(part, "name") || name || `${capitalised(of.slice(0, -1))} ${at + 1}`;
    const isOpen = opened === at;
    const remove = (): Promise<void> => {
      setOpened(undefined);
      return plan.change(() => [...adopt(fighter, of), ...removeMove(list, part)]);
    };
    return (
      <li key={at} class="part">
        <button
          type="button"
          class="opener"
          aria-expanded={isOpen}
          onClick={() => setOpened(isOpen ? undefined : at)}
        >
          <b>{title}</b> {fighter.side === "foes" && shares && <span class="share">{shares[at] ?? "…"}</span>}{" "}
          <small>{withRoll(summary ?? textAt(part, "size"), fighter.value("attack"))}</small>
        </button>
        {isOpen ? (
          <fieldset class="inputs" aria-label={title}>
            <Figures fighter={fighter} of={of} part={part} />
            <Button label={`Remove ${title}`} icon="close" class="quiet shifts" onPress={remove} />
          </fieldset>
        ) : (
          <Faults faults={faultsIn(fighter.faults, part.path)} />
        )}
      </li>
    );
  };
  const restore = (): Promise<void> => {
    setOpened(undefined);
    return plan.change(() => [{ path: list.path }]);
  };
  return (
    <div class="parts">
      <h3>{capitalised(of)}</h3>
      <ul>{items(list).map(row)}</ul>
      {branch && original && (
        <p class="faint">These {of} are now its own, and no longer follow its level or its block.</p>
      )}
      <div class="toolbar">
        {children}
        {branch && original && (
          <Button label={`Restore its ${of}`} icon="undo" class="quiet shifts" onPress={restore} />
        )}
      </div>
    </div>
  );
}

function Figures({ fighter, of, part }: { fighter: Fighter; of: Key; part: Place }): VNode {
  const list = inForce(fighter, of);
  const isDrawn = of === "moves" && fighter.side === "foes" && fighter.value("tactics") !== "true";
  const rollsToHit =
    of === "moves" && textAt(part, "damage") && !textAt(part, "save") && !textAt(part, "hit");
  // A field stays when it is emptied, though its key leaves the file.
  const shown = useRef(new Map<string, Path>()).current;
  const [, setAdded] = useState("");
  const written = part.branch ? leaves(part.branch).filter((keys) => keys.length > 0) : [];
  for (const keys of [
    ["name"],
    ...written,
    ...(rollsToHit ? [["to_hit"]] : []),
    ...(isDrawn ? [["weight"]] : []),
  ])
    shown.set(keys.join(), keys);

  const usual: Record<string, string | undefined> = {
    to_hit: of === "moves" ? fighter.value("to_hit") : "",
    weight: list.branch?.weights[Number(part.path.at(-1))]?.toString(),
  };
  const onRename = (name: string): Edit[] | string => {
    const others = items(list).filter(({ branch }) => branch !== part.branch);
    if (name === "") return "it needs a name";
    if (others.some((other) => isSameName(textAt(other, "name"), name))) return "another move has that name";
    return rename(list, part, name);
  };
  const before = (form: Form): Edit[] =>
    fighters(form, fighter.side)
      .slice(fighter.at, fighter.at + 1)
      .flatMap((now) => adopt(now, of));
  const field = ([id, keys]: [string, Path]): VNode => (
    <Field
      key={id}
      keys={keys}
      label={of === "traits" && id === "attack" ? "Added damage" : undefined}
      figure={{ ...within(part, ...keys), usual: (Object.hasOwn(usual, id) && usual[id]) || "" }}
      before={before}
      onRename={id === "name" && of === "moves" ? onRename : undefined}
    />
  );

  const isShown = (key: string): boolean => [...shown.values()].some(([first]) => first === key);
  const more = { moves: MOVE_KEYS, traits: TRAIT_KEYS, pools: [] }[of].filter((key) => !isShown(key));
  const add = (key: string): void => {
    shown.set(key, [key]);
    setAdded(key);
  };
  const paths = [...shown.values()].map((keys) => within(part, ...keys).path);
  const strays = faultsIn(fighter.faults, part.path).filter(
    ({ path }) => !paths.some((it) => startsWith(path, it)),
  );
  return (
    <>
      <Faults faults={strays} />
      {[...shown].map(field)}
      {isDrawn && <p class="faint">Each turn it draws one move. Two lots come up twice as often as one.</p>}
      {more.length > 0 && (
        <Select
          label="Add a figure"
          value=""
          options={[["", "Add a figure…"], ...more.map((key): [string, string] => [key, labelOf([key])])]}
          onPick={add}
        />
      )}
    </>
  );
}

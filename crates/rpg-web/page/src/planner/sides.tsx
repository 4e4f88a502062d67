// The party and its foes: a row for each, which opens into its sheet.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Catalogue, Form } from "#rust";
import { Button } from "../ui/controls";
import { addMember, findMonster, pasteBlocks } from "./adding";
import { addBlank, countOf, dismiss, recount } from "./edits";
import { Faults, Select } from "./field";
import { entries, type Fighter, fighters, type Side, top } from "./fighter";
import { bringBack, otherParty } from "./party";
import { usePlan } from "./plan";
import { Sheet } from "./sheet";
import { literal, type Place, typed } from "./tree";

const LEVELS = Array.from({ length: 10 }, (_, at): [string, string] => [`${at + 1}`, `${at + 1}`]);

interface SideProps {
  form: Form;
  catalogue: Catalogue;
}

interface RowsProps {
  form: Form;
  side: Side;
  /** The place of the one whose sheet is open. */
  opening: [number | undefined, (at: number | undefined) => void];
  controls(fighter: Fighter, remove: () => Promise<void>): ComponentChildren;
}

function Rows({ form, side, opening: [opened, open], controls }: RowsProps): VNode {
  const plan = usePlan();
  const row = (fighter: Fighter): VNode => {
    const { at, name } = fighter;
    const remove = (): Promise<void> => {
      open(undefined);
      return plan.changeFighter(fighter, dismiss);
    };
    const challenge = /\bcr ([\d/]+)/.exec(fighter.value("tags"))?.[1];
    const number = (key: string): string => /\d+/.exec(fighter.value(key))?.[0] ?? "?";
    const about = [`${number("health")} HP`, `AC ${number("armor")}`, challenge && `CR ${challenge}`];
    return (
      <li key={at}>
        <div class="row">
          <button
            type="button"
            class="opener"
            aria-expanded={opened === at}
            onClick={() => open(opened === at ? undefined : at)}
          >
            <b>{name || "No name"}</b> <small>{about.filter(Boolean).join(" · ")}</small>
          </button>
          {controls(fighter, remove)}
        </div>
        {opened === at ? <Sheet fighter={fighter} onRemove={remove} /> : <Faults faults={fighter.faults} />}
      </li>
    );
  };
  const ofList = form.faults.filter(({ path }) => path.length === 1 && path[0] === side);
  return (
    <>
      <ul class="rows">{fighters(form, side).map(row)}</ul>
      {entries(form, side).length > 0 && <Faults faults={ofList} />}
    </>
  );
}

export function Party({ form, catalogue }: SideProps): VNode {
  const [plan, opening] = [usePlan(), useState<number>()];
  const write = (key: string, places: Place[]) => (value: string) =>
    plan.change(() => places.map(({ path }) => ({ path, toml: literal(key, value) })));
  const classes = catalogue.classes.map((name): [string, string] => [name.toLowerCase(), name]);
  const controls = (member: Fighter): VNode[] =>
    Object.entries({ class: classes, level: LEVELS }).flatMap(([key, options]) => {
      const [place, label] = [member.origin(key), `${member.name}'s ${key}`];
      if (!place) return [];
      return (
        <Select
          key={key}
          label={label}
          options={options}
          value={typed(place.branch)}
          onPick={write(key, [place])}
        />
      );
    });
  const levels = fighters(form, "party").flatMap((member) => member.origin("level") ?? []);
  const [level = "", ...otherLevels] = new Set(levels.map(({ branch }) => typed(branch)));
  const add = async (): Promise<void> => {
    if (await addMember(plan, catalogue)) opening[1](entries(form, "party").length);
  };
  const other = otherParty(form);
  return (
    <section class="panel party">
      <h2>The party</h2>
      {levels.length > 1 && (
        <div class="everyone">
          <span aria-hidden="true">All at level</span>
          <Select
            label="All at level"
            options={LEVELS}
            value={otherLevels.length > 0 ? "" : level}
            onPick={write("level", levels)}
          />
        </div>
      )}
      <Rows form={form} side="party" opening={opening} controls={controls} />
      <div class="toolbar">
        <Button label="Add a member" icon="plus" onPress={add} />
        {other && (
          <Button
            label={`Use your last party: ${other.map(([name]) => name).join(", ")}`}
            class="quiet shifts"
            onPress={() => plan.change((now) => bringBack(now, other))}
          />
        )}
      </div>
    </section>
  );
}

export function Foes({ form, catalogue }: SideProps): VNode {
  const [plan, opening] = [usePlan(), useState<number>()];
  const controls = (foe: Fighter, remove: () => Promise<void>): VNode => {
    const step = (by: number) => () => plan.changeFighter(foe, (now) => recount(now, by));
    const isLast = countOf(foe) === 1;
    return (
      <div class="stepper">
        <Button
          label={isLast ? `No ${foe.name}` : `One ${foe.name} fewer`}
          icon={isLast ? "close" : "minus"}
          class={isLast ? "shifts" : ""}
          bare
          onPress={isLast ? remove : step(-1)}
        />
        <output aria-label={`${foe.name}: how many`}>{countOf(foe)}</output>
        <Button label={`One ${foe.name} more`} icon="plus" bare onPress={step(1)} />
      </div>
    );
  };
  const makeUp = async (): Promise<void> => {
    await plan.change((now) => addBlank(now, "foes"));
    opening[1](entries(form, "foes").length);
  };
  const ambush = top(form, "ambush");
  const surprises: [string, string][] = [
    ["0", "No ambush"],
    ["0.5", "An ambush half the time"],
    ["1", "They ambush the party"],
  ];
  return (
    <section class="panel foes">
      <h2>The monsters</h2>
      <Rows form={form} side="foes" opening={opening} controls={controls} />
      <div class="adders">
        <Button label="Find a monster" icon="search" onPress={() => findMonster(plan, "foes", catalogue)} />
        <Button label="Paste a block" icon="open" onPress={() => pasteBlocks(plan, "foes")} />
        <Button label="Make one up" icon="pencil" class="shifts" onPress={makeUp} />
      </div>
      <Select
        label="Ambush"
        options={surprises}
        value={typed(ambush.branch) || "0"}
        onPick={(chance) =>
          plan.change(() => [
            { path: ambush.path, toml: chance === "0" ? undefined : literal("ambush", chance) },
          ])
        }
      />
    </section>
  );
}

// Every figure of one fighter.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/controls";
import { attempt } from "../ui/notices";
import { Omissions, useReading } from "./block";
import { Faults, Field } from "./field";
import type { Fighter } from "./fighter";
import { inForce } from "./moves";
import { Moves, Parts } from "./parts";
import { usePlan } from "./plan";
import { faultsIn, items, type Path, type Place, quoted, startsWith, typed } from "./tree";
import { ABILITIES } from "./words";

const MAIN = ["name", "health", "armor", "initiative", "to_hit", "attack"];
const OTHERS = ["resist", "immune", "vulnerable", "tags", "slots"];

export function Sheet({ fighter, onRemove }: { fighter: Fighter; onRemove(): unknown }): VNode {
  const { side, isStandard, account } = fighter;
  const ofSide = side === "party" ? ["starting_health"] : isStandard ? ["picks"] : ["picks", "tactics"];
  const main = [...MAIN, ...ofSide].map((key) => [key]);
  const others = [
    ...ABILITIES.map((ability) => ["saves", ability]),
    ...[...OTHERS, ...(isStandard ? [] : ["regenerate"])].map((key) => [key]),
  ];
  const field = (keys: Path): VNode => (
    <Field
      key={keys.join()}
      keys={keys}
      label={keys[1] && `${keys[1].toUpperCase()} save`}
      figure={fighter.figure(...keys)}
    />
  );
  const pathOf = (keys: Path): Path => fighter.figure(...keys).path;
  const block = fighter.origin("block");
  const parts = (["moves", "traits", "pools"] as const).flatMap((key) => items(inForce(fighter, key)));
  const shown = [...main, ...others]
    .map(pathOf)
    .concat([...parts, ...(block ? [block] : [])].map(({ path }) => path));
  const [isMore, setIsMore] = useState(faultsIn(fighter.faults, ...others.map(pathOf)).length > 0);
  return (
    <fieldset class="sheet" aria-label={fighter.name}>
      <Faults faults={fighter.faults.filter(({ path }) => !shown.some((it) => startsWith(path, it)))} />
      <div class="inputs">{main.map(field)}</div>
      <details open={isMore} onToggle={({ currentTarget }) => setIsMore(currentTarget.open)}>
        <summary>Saves, resistances and slots</summary>
        <div class="inputs">{others.map(field)}</div>
      </details>
      {isStandard ? <p class="faint">{fighter.value("description")}</p> : <Moves fighter={fighter} />}
      <Parts fighter={fighter} of="traits" />
      <Parts fighter={fighter} of="pools" />
      {block ? (
        <Block fighter={fighter} block={block} />
      ) : (
        account && <Omissions leftOut={account.left_out} />
      )}
      <Button label={`Remove ${fighter.name}`} icon="close" class="quiet shifts" onPress={onRemove} />
    </fieldset>
  );
}

function Block({ fighter, block }: { fighter: Fighter; block: Place }): VNode {
  const [plan, text] = [usePlan(), typed(block.branch)];
  const [draft, setDraft] = useState<string>();
  const { blocks } = useReading(text);
  const onInput = (typing: string): void => {
    setDraft(typing);
    attempt(() => plan.change(() => [{ path: block.path, toml: quoted(typing) }], true));
  };
  return (
    <>
      <label class="field">
        <span>Its stat block</span>
        <textarea
          rows={6}
          spellcheck={false}
          value={draft ?? text}
          onInput={({ currentTarget }) => onInput(currentTarget.value)}
          onBlur={() => attempt(() => plan.refresh().then(() => setDraft(undefined)))}
        />
      </label>
      <Faults faults={faultsIn(fighter.faults, block.path)} />
      {fighter.account && <Omissions leftOut={fighter.account.left_out} ignored={blocks[0]?.ignored} />}
    </>
  );
}

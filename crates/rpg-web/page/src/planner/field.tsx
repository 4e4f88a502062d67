// One value of the file, as a control with its faults beside it.

import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Edit, Form, Located } from "#rust";
import { attempt } from "../ui/notices";
import { removal } from "./edits";
import type { Figure } from "./fighter";
import { usePlan } from "./plan";
import { faultsIn, literal, type Path, typed } from "./tree";
import { CHOICES, EXAMPLES, FLAGS, labelOf, NUMBERS, reworded, TEXTS, WIDE } from "./words";

export function Faults({ faults, id }: { faults: Located[]; id?: string }): VNode {
  return (
    <div class="faulted" id={id} hidden={faults.length === 0}>
      {faults.map(({ message, is_warning }) => (
        <p key={message} class={is_warning ? "warning" : "bad"}>
          {reworded(message)}
        </p>
      ))}
    </div>
  );
}

interface SelectProps {
  /** Each value, with its words. */
  options: [string, string][];
  value: string;
  /** It has this, or else an `id` that a label names. */
  label?: string;
  id?: string;
  onPick(value: string): unknown;
}

/** A value that is no option is shown as it is. */
export function Select({ options, value, label, id, onPick }: SelectProps): VNode {
  const chosen = options.find(([each]) => each === value.toLowerCase())?.[0] ?? value;
  return (
    <select
      id={id}
      aria-label={label}
      value={chosen}
      onChange={({ currentTarget }) => attempt(() => onPick(currentTarget.value))}
    >
      {options.every(([each]) => each !== chosen) && <option value={chosen}>{chosen || "–"}</option>}
      {options.map(([each, words]) => (
        <option key={each} value={each}>
          {words}
        </option>
      ))}
    </select>
  );
}

interface FieldProps {
  keys: Path;
  figure: Figure;
  label?: string;
  /** What has to be written before it can be. */
  before?(form: Form): Edit[];
  /** For a name that others mention, which is written only when it is whole: its edits, or why there are none. */
  onRename?(name: string): Edit[] | string;
}

export function Field({ keys, figure, label = labelOf(keys), before, onRename }: FieldProps): VNode {
  const [plan, id, key] = [usePlan(), useId(), keys.at(-1) ?? ""];
  const { path, branch, usual, isNeeded } = figure;
  // The file may have it in another form, or not yet.
  const [draft, setDraft] = useState<string>();
  const written = typed(branch);
  const apply = (edit: (form: Form) => Edit | Edit[]): Promise<void> =>
    plan.change((form) => [before?.(form) ?? [], edit(form)].flat(), true);
  const write = (text: string): Promise<void> =>
    apply((form) => (text || isNeeded ? { path, toml: literal(key, text) } : removal(form, path)));

  const renaming = draft === undefined || draft.trim() === written ? undefined : onRename?.(draft.trim());
  const isLacking = isNeeded && (draft ?? written).trim() === "";
  const own = isLacking ? "this is needed" : typeof renaming === "string" && renaming;
  const faults = own ? [{ path, message: own, is_warning: false }] : faultsIn(plan.form?.faults ?? [], path);

  const onInput = (text: string): void => {
    setDraft(text);
    // A field is often emptied on the way to another value, and its key must not lose its place meanwhile.
    if (!onRename && text.trim()) attempt(() => write(text));
  };
  const onLeave = async (): Promise<void> => {
    if (Array.isArray(renaming)) await apply(() => renaming);
    else if (!onRename && draft?.trim() === "") await write("");
    await plan.refresh();
    setDraft((latest) => (latest === draft ? undefined : latest));
  };

  const choices = Object.hasOwn(CHOICES, key) ? CHOICES[key] : undefined;
  const isFlag = !choices && !TEXTS.has(key) && (FLAGS.has(key) || /^(true|false)$/.test(written));
  const common = { id, "aria-describedby": `${id}-faults`, onBlur: () => attempt(onLeave) };
  return (
    <>
      <div class={isFlag ? "switch wide" : `field ${widthOf(keys)}`}>
        <label for={id}>{label}</label>
        {choices ? (
          <Select
            id={id}
            options={Object.entries(choices)}
            value={written || usual || "false"}
            onPick={write}
          />
        ) : isFlag ? (
          <input
            {...common}
            type="checkbox"
            checked={(draft ?? written) === "true"}
            onChange={({ currentTarget }) => onInput(String(currentTarget.checked))}
          />
        ) : (
          <input
            {...common}
            value={draft ?? written}
            placeholder={usual || Object.entries(EXAMPLES).find(([each]) => keys.includes(each))?.[1]}
            inputmode={NUMBERS.has(key) && keys.length === 1 ? "numeric" : undefined}
            autocomplete="off"
            spellcheck={false}
            autocapitalize={TEXTS.has(key) ? "words" : "none"}
            aria-invalid={faults.some(({ is_warning }) => !is_warning)}
            onInput={({ currentTarget }) => onInput(currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && attempt(onLeave)}
          />
        )}
      </div>
      <Faults faults={faults} id={common["aria-describedby"]} />
    </>
  );
}

function widthOf(keys: Path): string {
  if (WIDE.has(keys.at(-1) ?? "")) return "wide";
  const isLong = keys[0] !== "saves" && (keys.length > 1 || labelOf(keys).length > 10);
  return isLong || ["attack", "damage"].includes(keys[0] ?? "") ? "roomy" : "";
}

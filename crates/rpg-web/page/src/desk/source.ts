// The text of a dungeon or an encounter, in CodeMirror.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Change, Mark } from "#rust";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--poison)" },
  { tag: tags.atom, color: "var(--brass)", fontWeight: "700" },
  { tag: tags.propertyName, color: "var(--key)" },
]);

const THEME = EditorView.theme({
  "&": { fontSize: "0.85rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--paper)", color: "var(--faint)", border: "none" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--brass) 6%, transparent)" },
  ".cm-tooltip, .cm-panels": { background: "var(--card)", color: "var(--ink)", borderColor: "var(--edge)" },
});

export class Source {
  private readonly view = new EditorView();
  private readonly extensions: Extension;
  readonly element: HTMLElement = this.view.dom;

  constructor(label: string, onChange: () => void) {
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      bracketMatching(),
      closeBrackets(),
      // An apostrophe is more often in a name than round one.
      EditorState.languageData.of(() => [{ closeBrackets: { brackets: ["[", "{", '"'] } }]),
      search({ top: true }),
      highlightActiveLine(),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap, ...lintKeymap]),
      StreamLanguage.define(toml),
      syntaxHighlighting(COLOURS),
      THEME,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** With nothing to undo. */
  begin(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  /** Changes only what differs, and can be undone. Steps of typing may be undone together. */
  rewrite(withAnyLineEnds: string, isTyping = false): void {
    const [old, text] = [this.text, this.view.state.toText(withAnyLineEnds).toString()];
    let [from, tail] = [0, 0];
    while (from < old.length && old[from] === text[from]) from++;
    while (from + tail < Math.min(old.length, text.length) && old.at(-1 - tail) === text.at(-1 - tail))
      tail++;
    const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
    this.view.dispatch({ changes, annotations: isTyping ? [] : isolateHistory.of("full") });
  }

  find(): void {
    openSearchPanel(this.view);
  }

  /** As one step of undo. The changes must be to the text as it is now. */
  change(changes: Change[]): void {
    const set = this.view.state.changes(
      changes.map(({ span, text }) => ({ from: span.start, to: span.end, insert: text })),
    );
    this.view.dispatch({ changes: set, annotations: isolateHistory.of("full") });
    this.view.dispatch({ selection: { anchor: set.mapPos(changes[0]?.span.end ?? 0, 1) } });
  }

  retrace(way: "undo" | "redo"): void {
    ({ undo, redo })[way](this.view);
  }

  /** The faults must be of the text as it is now. */
  mark(faults: Mark[]): void {
    const diagnostic = ({ span, message, is_warning }: Mark): Diagnostic[] =>
      span ? [{ from: span.start, to: span.end, message, severity: is_warning ? "warning" : "error" }] : [];
    this.view.dispatch(setDiagnostics(this.view.state, faults.flatMap(diagnostic)));
  }

  goTo(place: number): void {
    const anchor = Math.min(place, this.view.state.doc.length);
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.view.focus();
  }
}

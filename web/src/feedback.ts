// Shows a verdict, or what the tutor is busy with.
import { element, errorText, paragraph } from "./dom";
import type { Feedback } from "./protocol";

export class FeedbackPane {
  constructor(private readonly pane: HTMLElement) {}

  /** A question has no sign in front, and is neither good nor bad. */
  show(feedback: Feedback, tone: "good" | "bad" | "question" = feedback.passed ? "good" : "bad"): void {
    const sign = { good: "✓ ", bad: "✗ ", question: "" }[tone];
    const fix = feedback.fix && element("pre", "", feedback.fix);
    this.fill(
      tone,
      element("h2", "", sign + feedback.headline),
      ...feedback.paragraphs.map((text) => paragraph(text)),
      ...feedback.notes.map((text) => paragraph(text, "faint")),
      ...(fix ? [element("details", "", element("summary", "", "Show an edit that mends it"), fix)] : []),
    );
    this.pane.dataset.verdict = feedback.verdict;
  }

  showError(error: unknown): void {
    this.fill("error", paragraph(errorText(error)));
  }

  showNote(text: string): void {
    this.fill("note", paragraph(text, "faint"));
  }

  /** Without a share, nobody knows how far it is. */
  showBusy(text: string, share?: number): void {
    const bar = element("progress", "");
    bar.ariaLabel = text;
    if (share !== undefined) bar.value = share;
    this.fill("busy", paragraph(text), bar);
  }

  append(node: Node): void {
    this.pane.append(node);
  }

  /** On a phone it may lie below the screen. */
  reveal(): void {
    this.pane.scrollIntoView({ block: "nearest" });
  }

  /** The text has changed since it was checked. */
  markStale(): void {
    this.pane.classList.add("stale");
  }

  private fill(state: string, ...content: Node[]): void {
    this.pane.classList.remove("stale");
    this.pane.dataset.state = state;
    delete this.pane.dataset.verdict;
    this.pane.replaceChildren(...content);
    this.pane.scrollTop = 0;
  }
}

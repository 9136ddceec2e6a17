// Small helpers for the page. Users' text is only ever put in as text.

export function find<T extends HTMLElement = HTMLElement>(root: ParentNode, selector: string): T {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** A copy of one of the templates in index.html. */
export function fromTemplate(id: string): HTMLElement {
  return find<HTMLTemplateElement>(document, `#${id}`).content.children[0].cloneNode(true) as HTMLElement;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Messages put names between backticks. Around a `${gap}`, the backticks are part of the code. */
export function paragraph(text: string, className = ""): HTMLElement {
  const pieces = text.split(/`([^`\s$][^`$]*)`/);
  return element("p", className, ...pieces.map((piece, index) => (index % 2 ? element("code", "", piece) : piece)));
}

/** The tool's errors begin in lower case and have no full stop, as they follow "error:" in a terminal. */
export function errorText(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const beginsWithAName = /^\S*[._]/.test(message);
  const sentence = beginsWithAName ? message : message.charAt(0).toUpperCase() + message.slice(1);
  return /[.?!]$/.test(sentence) ? sentence : `${sentence}.`;
}

/** Says something in the bar under the header, until it is closed. */
export function notify(...content: (Node | string)[]): void {
  find(document, "#notice p").replaceChildren(...content);
  find(document, "#notice").hidden = false;
}

/** Hands over each file that is picked, even the same one twice. */
export function onFilePicked(button: HTMLElement, input: HTMLInputElement, take: (file: File) => Promise<void>): void {
  button.onclick = () => input.click();
  input.onchange = () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) take(file).catch((error: unknown) => notify(errorText(error)));
  };
}

/** For a request, which is JSON. */
export async function bytesOf(file: File): Promise<number[]> {
  if (file.size > 8 << 20) throw new Error(`${file.name} is larger than 8 MiB, which is too large for this page`);
  return [...new Uint8Array(await file.arrayBuffer())];
}

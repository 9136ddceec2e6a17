// Play: the game, with a choice of puzzle.
import { find, fromTemplate } from "./dom";
import { GamePane } from "./game";
import type { GameRequest } from "./protocol";
import { quickTutor } from "./tutor";

export async function showPlay(main: HTMLElement, closed: AbortSignal): Promise<void> {
  const view = fromTemplate("play");
  const disks = find<HTMLInputElement>(view, "[name=disks]");
  const rules = find<HTMLSelectElement>(view, "[name=rules]");
  const ask = async (request: GameRequest) => {
    const game = await quickTutor.ask("play", request);
    const isNew = request.line === "" || request.line.startsWith("new");
    if (isNew) disks.value = String(game.disks);
    return game;
  };
  const pane = new GamePane("play", ask, closed);
  const form = find<HTMLFormElement>(view, "form");
  form.onsubmit = (event) => {
    event.preventDefault();
    pane.enter(`new ${disks.value} ${rules.value}`.trim());
  };
  rules.onchange = () => form.requestSubmit();
  view.append(pane.root);
  main.replaceChildren(view);
}

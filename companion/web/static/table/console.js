// What a player reads and taps: notices, the prompt with its tray, and the keys.

import { post } from "../api.js";
import { h, named, refill } from "../dom.js";
import { recall } from "../prefs.js";
import { drawEnding, drawJoining, drawOpening } from "./stages.js";
import { SELDOM_KEYS, drawKeys } from "./keys.js";
import { drawNotice, pressing } from "./notices.js";
import { backButtons, drawRefusal, drawTray, eventList } from "./tray.js";

export class Console {
  #parts = {
    notices: h(".notices"),
    stage: h(".stage"),
    preview: h(".preview"),
    refusal: h(".refusal", { role: "alert" }),
    asking: h(".asking", { "aria-live": "polite" }),
    tray: h(".tray", { role: "group", "aria-label": "Your options" }),
    keys: h(".keys"),
  };
  #previewed = null;

  /** The `opposite` one is for the far player of the face-to-face layout. */
  constructor(scene, opposite = false) {
    Object.assign(this, { scene, opposite });
    this.element = h(
      ".console.live",
      { class: opposite && "opposite" },
      Object.values(this.#parts),
    );
  }

  /** `seat` is whom the console faces. It has keys if this phone plays that seat. */
  show(turn, view, drawn, seat) {
    const { scene } = this;
    const { snapshot, game, me } = scene;
    const { players, mine } = view;
    const { dialogue } = turn;
    const playing = mine.includes(seat) && !snapshot.outcome;
    const acting = playing && seat === turn.seat;
    const entering = acting && turn.entering;
    const parts = this.#parts;
    this.element.classList.toggle("acting", acting);
    this.element.classList.toggle("keyed", !turn.open);
    this.element.dataset.seat = seat ?? "";

    const notices = pressing(snapshot, mine);
    const pictured = notices.some((notice) => notice.place.length) && snapshot.picture;
    refill(parts.notices, [notices, pictured, players, mine], () =>
      notices.map((notice) => drawNotice(notice, { ...view, near: seat ?? view.near })),
    );
    const { match, outcome, series, first, seats, devices, reopened } = snapshot;
    refill(
      parts.stage,
      [match, outcome, series, first, seats, devices.demo, players, me, !snapshot.moves, reopened],
      () => this.#stage(view),
    );
    refill(
      parts.refusal,
      [acting && dialogue.refusal, players],
      () => acting && drawRefusal(dialogue, snapshot),
    );
    this.#preview(acting && !dialogue.built && game.preview?.(view), view);

    const text = playing && this.#question(turn, view, seat, entering);
    const steps = entering && [dialogue.picks.length, Boolean(dialogue.built)];
    refill(
      parts.asking,
      [match, text, seat, mine, players, steps, acting, turn.open, scene.followed],
      () => playing && this.#asking(turn, view, seat, text, entering),
    );
    // Cards must not shift under a finger while a move is being built.
    if (!entering || !dialogue.picks.length) parts.tray.style.minHeight = "";
    else parts.tray.style.minHeight ||= `${parts.tray.offsetHeight}px`;
    const asked = entering && [
      match,
      seat,
      dialogue.picks,
      dialogue.prompt,
      dialogue.built,
      snapshot.keys,
      players,
    ];
    refill(
      parts.tray,
      asked,
      () => entering && drawTray(dialogue, { game, view, drawn, main: true }),
    );
    const keys = (game.keys ?? []).filter((key) => !turn.open || !SELDOM_KEYS.includes(key));
    refill(
      parts.keys,
      playing && [seat, mine, snapshot.keys[seat], keys, players],
      () => playing && game.keys && drawKeys(view, seat, keys),
    );
  }

  #stage(view) {
    const { scene } = this;
    if (view.snapshot.outcome) return drawEnding(scene);
    if (this.opposite) return null;
    return view.mine.length ? !view.snapshot.moves && drawOpening(scene) : drawJoining(scene);
  }

  #question({ dialogue }, view, seat, entering) {
    if (entering && dialogue.built) return "This is what will happen.";
    const started = entering && dialogue.picks.length > 0;
    const hint = !started && recall("hints", true) && this.scene.game.coach?.(view, seat, entering);
    const [awaited] = view.snapshot.to_act;
    const waiting = view.snapshot.to_act.includes(seat)
      ? "Your move."
      : `Waiting for {${awaited}}.`;
    return hint || (entering ? dialogue.prompt.text : waiting);
  }

  #asking(turn, { mine, players, layout }, seat, text, entering) {
    const button = (label, onclick) => h("button.small", { onclick, "data-key": label }, label);
    const next = mine[(mine.indexOf(seat) + 1) % mine.length];
    const started = entering && (turn.dialogue.picks.length > 0 || turn.dialogue.built);
    const swap = {
      onclick: () => turn.choose(next),
      "data-key": "swap",
      "aria-label": `Playing as ${players[seat]}. Switch to ${players[next]}`,
    };
    return [
      mine.length > 1 &&
        layout !== "face" &&
        !started &&
        h("button.small.swap", swap, h("bdi", players[seat]), "⇄"),
      h("p", named(text, players)),
      started && backButtons(turn.dialogue),
      // UNDO alone is not worth a row of the screen.
      !started && !this.scene.game.keys && drawKeys(this.scene.view(), seat, []),
      !entering &&
        (!turn.open || seat !== turn.seat) &&
        button("Enter a move", () => turn.choose(seat, true)),
      entering && !started && this.scene.followed && button("Hide", () => turn.choose(seat, false)),
    ];
  }

  async #preview(wish, { snapshot, players }) {
    const key = JSON.stringify(wish ? [wish, snapshot.match, snapshot.seq] : null);
    if (key === this.#previewed) return;
    this.#previewed = key;
    const answer =
      wish && (await post("/api/table/preview", { moves: wish.moves }).catch(() => null));
    if (key !== this.#previewed) return;
    const events = answer && answer.events[wish.moves.length - 1]?.filter(wish.shows ?? Boolean);
    refill(
      this.#parts.preview,
      [events, wish?.title],
      () =>
        events?.length > 0 &&
        h(".notice.info", h("span.eyebrow", wish.title), eventList(events, players)),
    );
  }
}

// The dialogs that correct a pile or a player.

import { button, cardFace, cardNumber, group, h, nameOf, NUMBERS, say, typedNumber } from "../dom.js";
import { closeDialog, confirm, openLiveDialog, sendAndClose } from "../dialog.js";
import { pileTitle } from "../picture.js";
import { sendAction } from "../server.js";
import { state } from "../state.js";

function cardButtons(title, cards, current, send) {
  const buttons = cards.map((card) =>
    button(cardFace(card), send(card), { "aria-pressed": String(card === current) }),
  );
  return group(title, h("div", { class: "deck" }, buttons));
}

const row = (title, children, kind = "") => group(title, h("div", { class: `row ${kind}` }, children));

export const confirmEmpty = (player) =>
  confirm(nameOf(player), say("page_empty_sure"), say("page_empty_yes"), sendAndClose("stock", { seat: player.seat, left: 0 }));

function counter(player) {
  const set = (left) => (Number(left) === 0 ? confirmEmpty(player) : sendAction("stock", { seat: player.seat, left }));
  const step = (sign, by, key, disabled) =>
    button(sign, () => set(player.left + by), { "aria-label": say(key), "data-key": key, "data-repeats": true, disabled });
  const field = { type: "number", min: 0, max: state.limits.stock, value: player.left, "data-key": "left" };
  const count = row(say("page_cards_left"), [
    step("−", -1, "page_one_fewer", player.left <= 1),
    h("input", {
      ...field,
      "aria-label": say("page_cards_left"),
      onchange: ({ target }) => typedNumber(target) && set(typedNumber(target)),
    }),
    step("+", 1, "page_one_more"),
  ], "counter");
  const asItIs = sendAndClose("stock", { seat: player.seat, left: player.left });
  return [count, player.unsure && button(say("page_count_right"), asItIs, { "data-key": "right" })];
}

function roleButtons(pile) {
  const give = (role, player) =>
    (role !== pile.role || (player?.seat ?? 0) !== pile.seat) &&
    button(
      say(`page_make_${role}`, { name: player && nameOf(player) }),
      sendAndClose("role", { place: pile.place, role, seat: player?.seat }),
    );
  if (!state.begun) {
    const [role, key] = pile.role === "stock" ? ["other", "page_no_stock"] : ["stock", "page_a_stock"];
    return row(say("page_role"), button(say(key), sendAndClose("role", { place: pile.place, role, seat: role === "stock" ? 1 : 0 })));
  }
  const owned = ["discard", "stock"].map((role) => state.players.map((player) => give(role, player)));
  return pile.role !== "stock" && row(say("page_role"), [give("build"), give("other"), owned]);
}

export function correctPile(place) {
  const find = () => state.piles.find((pile) => pile.place === place);
  const contents = (pile) => [
    cardButtons(say("page_top_card"), [...NUMBERS, "wild"], pile.card, (card) =>
      sendAndClose("card", { place, card: cardNumber(card) }),
    ),
    pile.role === "build" &&
      (pile.card === "wild" || pile.called) &&
      cardButtons(say("page_pile_needs"), NUMBERS.slice(1), pile.needs, (need) =>
        sendAndClose("need", { place, need }),
      ),
    pile.role === "stock" && state.begun && counter(state.players.find((player) => player.seat === pile.seat)),
    roleButtons(pile),
  ];
  openLiveDialog(pileTitle(find()), () => find() && contents(find()));
}

export function correctPlayer(chair) {
  const names = () => state.players.map((player) => player.typed);
  const swapWith = (other) => async () => {
    const swapped = names();
    [swapped[chair], swapped[other]] = [swapped[other], swapped[chair]];
    if (await sendAction("rename", { names: swapped })) closeDialog();
  };
  const rename = ({ target }) =>
    sendAction("rename", { names: names().map((name, index) => (index === chair ? target.value : name)) });
  openLiveDialog(nameOf(state.players[chair]), () => {
    const { players, begun } = state;
    const player = players[chair];
    if (!player) return null;
    const field = { value: names()[chair], maxlength: state.limits.name, "data-key": "name", onchange: rename };
    return [
      begun &&
        !player.turn &&
        !state.result &&
        button(say("page_give_turn", { name: nameOf(player) }), sendAndClose("turn", { seat: player.seat }), {
          class: "main",
        }),
      begun && counter(player),
      row(say("page_who_sits"), [
        h("input", { ...field, "aria-label": say("page_name"), placeholder: say("page_name") }),
        players
          .filter((other) => other !== player && names()[other.chair])
          .map((other) => button(say("page_swap", { name: other.name }), swapWith(other.chair))),
      ]),
    ];
  });
}

// The live screen: a turn is typed, and its links and stand-alone form come back at once. The service forgets a
// conversation when its socket closes, so the next socket is first told the earlier turns again.

const LIVE_SAMPLE = [
  { speaker: "Ana", text: "I sent the drone into the warehouse." },
  { speaker: "Ben", text: "Is it back?" },
  { speaker: "Ana", text: "Not yet. Maria is looking for it." },
  { speaker: "Ben", text: "Does she need help?" },
];
const PARTNERS = new Map(Object.entries({ Ana: "Ben", user: "assistant" }));

class LiveScreen {
  node = document.getElementById("live");
  queue = Promise.resolve();
  socket = null;

  constructor() {
    this.state = JSON.parse(recall("live")) ?? { turns: [], updates: [], complete: true };
    [this.composer, this.controls, this.welcome] = ["composer", "live-controls", "welcome"].map(fromTemplate);
    const { speaker, text } = this.composer.elements;
    this.toggle = this.controls.querySelector("input");
    this.toggle.checked = this.state.complete;
    this.toggle.addEventListener("change", () => this.later(() => this.reconnect()));
    this.composer.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!text.value.trim()) return;
      this.send({ speaker: speaker.value.trim() || null, text: text.value.trim() });
      text.value = "";
    });
    this.welcome
      .querySelector("button")
      .addEventListener("click", () => LIVE_SAMPLE.forEach((turn) => this.send(turn)));
    this.controls.querySelector("#restart").addEventListener("click", () => this.later(() => this.restart()));
    this.controls.querySelector("#correct").addEventListener("click", () => {
      resultScreen.forfeited = null;
      resultScreen.show(JSON.stringify({ dialogues: this.viewer.drafts }));
    });
  }

  get dialogue() {
    return gathered(this.state.turns, this.state.updates, this.node.dataset.model);
  }

  enter() {
    if (!this.viewer) this.build();
    this.viewer.describe();
    this.composer.elements.text.focus();
  }

  build() {
    this.spoke = this.state.turns.map((turn) => turn.speaker); // with those whose turns are on their way
    this.viewer?.remove();
    this.viewer = withWayHome(new Viewer({ dialogues: [this.dialogue] }, { kind: "live" })).mount(this.node);
    this.viewer.find(".switches").replaceWith(this.controls);
    this.viewer.find(".talk").append(this.composer);
    this.viewer.find(".turns").prepend(this.welcome);
    this.draw();
  }

  draw() {
    const { turns } = this.state;
    remember("live", JSON.stringify(this.state));
    this.viewer.drafts[0].load(this.dialogue);
    this.viewer.update();
    this.welcome.hidden = turns.length > 0;
    for (const button of this.controls.querySelectorAll("button")) button.disabled = !turns.length;
    fill(
      this.composer.querySelector("datalist"),
      speakersOf(turns).map((speaker) => element("option", "", speaker)),
    );
    this.viewer.current.turns.nodes.at(-1)?.scrollIntoView({ block: "nearest" });
  }

  // Things happen one at a time, in the order asked. `failed` may put back what was typed.
  later(work, failed) {
    const report = this.composer.querySelector("[role=alert]");
    this.queue = this.queue.then(async () => {
      fill(report);
      this.composer.setAttribute("aria-busy", true);
      try {
        await work();
      } catch (error) {
        fill(report, error.message);
        failed?.();
      }
      this.composer.setAttribute("aria-busy", false);
    });
  }

  // The next turn is offered to whoever spoke before.
  send(turn) {
    const { speaker, text } = this.composer.elements;
    speaker.value =
      this.spoke.findLast((other) => other !== turn.speaker) ?? PARTNERS.get(turn.speaker) ?? speaker.value;
    this.spoke.push(turn.speaker);
    const putBack = () => {
      speaker.value = turn.speaker ?? "";
      text.value = `${turn.text} ${text.value}`.trim();
    };
    this.later(() => this.add(turn), putBack);
  }

  async add(turn) {
    await this.catchUp();
    const update = await this.socket.tell(turn);
    this.state.turns.push(turn);
    this.state.updates.push(update);
    this.draw();
    fill(this.composer.querySelector("[role=status]"), update.rewritten);
    this.composer.elements.text.focus();
  }

  async catchUp() {
    if (!this.socket?.isOpen) this.socket = await this.connect();
    const { turns, updates } = this.state;
    for (let at = this.socket.told; at < turns.length; at++) updates[at] = await this.socket.tell(turns[at]);
    this.state.complete = this.toggle.checked;
  }

  async connect() {
    this.viewer.warnings = [];
    let socket = await LiveSocket.open(this.toggle.checked);
    if (socket) return socket;
    await post("v1/page/token"); // asks for the token if that is what was lacking
    socket = await LiveSocket.open(this.toggle.checked);
    if (!socket && this.toggle.checked && (socket = await LiveSocket.open(false))) {
      this.toggle.checked = false;
      this.viewer.warnings = ["This service cannot complete follow-ups, so only pronouns are rewritten."];
    }
    if (!socket)
      throw new Error(
        "The service refused a live conversation. It may be full, or its model may need whole dialogues.",
      );
    return socket;
  }

  async reconnect() {
    this.socket?.close();
    if (this.state.turns.length) await this.catchUp();
    this.state.complete = this.toggle.checked;
    this.draw();
  }

  restart() {
    if (!confirm("Clear this conversation?")) return;
    this.socket?.close();
    this.state = { ...this.state, turns: [], updates: [] };
    this.build();
    this.enter();
  }
}

screens["#live"] = new LiveScreen();

// One live conversation on the service. Each turn that is sent gets one answer.

class LiveSocket {
  told = 0; // how many turns the service has taken in

  // The promise is of an open socket, or of null. A browser tells a page nothing about why one was refused.
  static open(complete) {
    const address = new URL(`v1/live?complete=${complete}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const proof = token
      ? [
          `bearer.${tokenBytes()
            .map((byte) => hex(byte, 2))
            .join("")}`,
        ]
      : [];
    const socket = new WebSocket(address, ["aforesaid", ...proof]);
    return new Promise((resolve) => {
      socket.onopen = () => resolve(new LiveSocket(socket));
      socket.onclose = () => resolve(null);
    });
  }

  constructor(socket) {
    this.socket = socket;
  }

  get isOpen() {
    return this.socket.readyState === WebSocket.OPEN;
  }

  close() {
    this.socket.close();
  }

  async tell(turn) {
    const answer = await new Promise((resolve) => {
      this.socket.onmessage = (event) => resolve(JSON.parse(event.data));
      this.socket.onclose = (event) =>
        resolve({ error: event.reason || "The connection was lost; send the turn again." });
      this.socket.send(JSON.stringify(turn));
    });
    if (answer.error) throw new Error(inPageWords(answer.error));
    this.told++;
    return answer;
  }
}

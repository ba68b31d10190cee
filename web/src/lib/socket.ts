import { call, carrier, connection, lose, receive, startAnew } from "./connection";

const RETRY_MILLISECONDS = 500;
/** A host that has said nothing for two of these is given up, and called anew. */
const SILENCE_MILLISECONDS = 5000;

/** Carries calls over a WebSocket, which is opened again whenever it is lost. */
export function openSocket(kind: "server" | "host"): void {
  let unsent: string[] = [];
  let socket: WebSocket;
  let silences = 0;
  const drop = () => {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    unsent = [];
    silences = 0;
    lose();
    // Scattered, so that a host's visitors do not all come back at once.
    setTimeout(connect, RETRY_MILLISECONDS * (1 + Math.random()));
  };
  const connect = () => {
    socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => {
      for (const text of unsent.splice(0)) socket.send(text);
      if (connection.value.isLost) startAnew();
    };
    socket.onmessage = ({ data }) => {
      silences = 0;
      receive(JSON.parse(data));
    };
    socket.onclose = drop;
  };
  connect();
  // A browser can take minutes to notice that a phone's connection has died.
  const listen = () => {
    if (!socket.onclose) return;
    if (++silences > 2) drop();
    else call("ping", null).catch(() => {});
  };
  if (kind === "host") setInterval(listen, SILENCE_MILLISECONDS);
  carrier.kind = kind;
  carrier.send = (request) => {
    const text = JSON.stringify(request);
    if (socket.readyState === WebSocket.OPEN) socket.send(text);
    else unsent.push(text);
  };
  // A page that the browser keeps for its Back button must not keep its searches too.
  addEventListener("pagehide", () => socket.close());
}

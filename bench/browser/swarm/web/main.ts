import { join } from "tickwire";
import swarm from "tickwire/swarm";

// It draws nothing, so that all that a frame takes is Tickwire's.
const room = await join(swarm, {
  options: { moths: Number(new URLSearchParams(location.search).get("moths") ?? 500) },
});
const input = { turn: 1 };
room.onFrame(() => room.input(input));

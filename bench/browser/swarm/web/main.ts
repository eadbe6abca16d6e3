import { join } from "tickwire";
import swarm from "tickwire/swarm";

// It draws nothing, so that all that a frame takes is Tickwire's.
const room = await join(swarm);
const input = { turn: 1 };
room.onFrame(() => room.input(input));

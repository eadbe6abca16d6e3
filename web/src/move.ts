import { compile, describe, endpoint } from "./build";
import type { Connection } from "./connection";
import { Command, Engine } from "./engine";
import { needsOtherPage, reloadFor } from "./reload";

/** A room's move to a server that runs another build. */
export interface Move {
  /** Empty for the server that was first asked. */
  server: string;
  /** Empty if the server could not name it. */
  build: string;
  schema: string;
  /** False ahead of the move, while play goes on. */
  now: boolean;
}

/** Swaps the WebAssembly, and reloads the page only if its code or the schema has changed. */
export async function followMove(connection: Connection, move: Move): Promise<void> {
  const { game, sockets } = connection;
  const server = move.server || sockets.home.href;
  if (!move.build) {
    const { wasm, schema } = await describe(endpoint(game, sockets.home.href), connection.code);
    return reloadFor(wasm, schema);
  }
  if (move.schema !== game.schema && move.now) return reloadFor(move.build, move.schema);
  const start = async () => Engine.start((await compile(move.build, server)).module, sockets);
  if (!move.now) {
    connection.spare = { build: move.build, engine: start() };
    await connection.spare.engine.catch(() => {}); // the move itself tries again
    connection.engine.run(Command.Prepared);
    return;
  }
  const { spare } = connection;
  connection.spare = undefined;
  connection.swap(await (spare?.build === move.build ? spare.engine.catch(start) : start()), move.build);
  // The old page can play on with the same schema, so it does until the new one is to be had.
  if (connection.code && needsOtherPage(move.build)) reloadFor(move.build, move.schema).catch(() => {});
}

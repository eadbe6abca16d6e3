import { join } from "tickwire";
import dots from "tickwire/dots";

await join(dots);
